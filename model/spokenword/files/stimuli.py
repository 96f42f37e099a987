"""Read a list of stimuli."""

from spokenword.files.tables import read_table
from spokenword.files.text import FilePath, fault, is_xml, locate

_ROLES = {"stimulus": ("stimulus", "stimuli", "modelinput")}


def read_stimuli(
    source: FilePath, *, sheet: str | None = None, encoding: str | None = None
) -> list[str]:
    """One stimulus a line, a table with a `stimulus` column, or the inputs of a jTRACE script.

    `#` is silence, not a comment.
    """
    path = locate(source)
    if is_xml(path):
        from spokenword.files import jtrace_scripts, markup

        if stimuli := jtrace_scripts.stimuli_in(path, markup.read_xml(path)):
            return stimuli
        raise fault(path, None, "The file sets no modelInput.")
    table = read_table(path, _ROLES, sheet, encoding, prose=False)
    column = table.find("stimulus", _ROLES["stimulus"])
    if column is None and len(table.rows[0]) > 1:
        wide = next(at for at, row in enumerate(table.rows) if any(row[1:]))
        raise table.fault(wide, "There are several columns, and none is named 'stimulus'.")
    stimuli = table.column(column or 0)
    if "" in stimuli:
        raise table.fault(stimuli.index(""), "The row has no stimulus.")
    return stimuli
