import os
import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def biased():
    """The source of a user's file of rules."""
    return """import spokenword as sw

class Biased(sw.Trace.Rules):
    bias: float = 0.01

    def phoneme_net(self, from_features, from_words, rivals):
        return super().phoneme_net(from_features, from_words, rivals) + self.bias
"""
