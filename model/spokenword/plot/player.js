((root) => {
  const part = (selector) => root.querySelector(selector);
  const data = part("[data-pause]");
  const frames = JSON.parse(data.textContent);
  const shapes = part("defs").children;
  const [button, slider, caption] = part(".player-controls").children;
  const view = part(".player-view");
  const last = frames.length - 1;
  let timer = null;

  function unit([shape, y]) {
    const group = shapes[shape].cloneNode(true);
    group.setAttribute("transform", `translate(0 ${y})`);
    return group;
  }

  function show(index) {
    const [text, now, entries] = frames[index];
    const marker = part(".player-still .player-now").cloneNode();
    marker.setAttribute("transform", `translate(${now})`);
    const pointers = part(".player-still .player-pointers").cloneNode();
    const moved = entries.filter((entry) => entry.length > 2);
    pointers.setAttribute("d", moved.map((entry) => `M${entry.slice(2)}${data.dataset.dot}`).join(""));
    part(".player-live").replaceChildren(marker, ...entries.map(unit), pointers);
    slider.value = index;
    slider.setAttribute("aria-valuetext", text);
    caption.textContent = text;
    const share = now / part("svg").viewBox.baseVal.width;
    view.scrollLeft = share * view.scrollWidth - view.clientWidth / 2;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  }

  function play() {
    if (slider.valueAsNumber === last) show(0);
    button.textContent = "Pause";
    timer = setInterval(() => {
      show(Math.min(slider.valueAsNumber + 1, last));
      if (slider.valueAsNumber === last) pause();
    }, data.dataset.pause);
  }

  button.addEventListener("click", () => (timer ? pause() : play()));
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  // Further up the page, JupyterLab would cancel the arrow keys.
  slider.addEventListener("keydown", (event) => {
    if (event.key.startsWith("Arrow")) event.stopPropagation();
  });
  part(".player-body").classList.add("player-ready");
  part(".player-controls").hidden = false;
  show(last);
})(document.currentScript.closest(".player"));
