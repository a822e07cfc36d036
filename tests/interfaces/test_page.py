"""The practice page in headless Chromium, whose microphone plays a file."""

import sys

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser(spoken, encode, tmp_path_factory):
    """The Chromium that `make test` puts in place with tests/fetch-chromium."""
    microphone = tmp_path_factory.mktemp("microphone") / "answer.wav"
    microphone.write_bytes(encode(np.pad(spoken.samples, (16000, 0)), rate=48000))
    flags = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone}%noloop",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=f"{sys.prefix}/bin/chromium", args=flags)


@pytest.fixture
def page(browser, service):
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        mishaps = []
        page.on("pageerror", lambda error: mishaps.append(error))
        page.goto(str(service.base_url))
        expect(page.locator("#prompt")).not_to_be_empty()
        yield page
        assert not mishaps


def test_a_spoken_answer_is_heard_and_judged(page, spoken):
    page.context.grant_permissions(["microphone"])
    page.get_by_label("Choose a prompt").select_option(spoken.prompt)
    page.get_by_role("button", name="Record your answer").click()
    expect(page.get_by_role("status")).to_contain_text("Speak now")
    page.wait_for_timeout(len(spoken.samples) / 16 + 1500)
    page.get_by_role("button", name="Stop and check").click()
    expect(page.get_by_label("Your recording")).to_be_visible()
    # The pauses round the words differ from run to run, and the tests' model is very small.
    assert spoken.errors(page.locator("#heard").inner_text()) <= 2
    expect(page.locator("#judgement")).to_contain_text("accepted", ignore_case=True)


def test_a_refused_microphone_is_explained_and_a_file_still_works(page, spoken, tmp_path):
    page.context.grant_permissions([])
    page.get_by_label("Choose a prompt").select_option(spoken.prompt)
    page.get_by_role("button", name="Record your answer").click()
    expect(page.get_by_role("alert")).to_contain_text("The microphone was refused")

    (tmp_path / "essay.wav").write_text("not sound at all")
    page.locator("#file").set_input_files(tmp_path / "essay.wav")
    expect(page.get_by_role("alert")).to_contain_text("not audio")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").press("Enter")
    chooser.value.set_files(spoken.path)
    expect(page.locator("#judgement")).to_have_text("✓ Accepted")
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_the_keyboard_alone_gets_the_wrong_word_marked_on_a_phone(page):
    page.keyboard.press("Tab")
    page.keyboard.type("Ask for two k")
    expect(page.locator("#prompt")).to_have_text("Ask for two kites")
    for _ in ("Next", "Record", "Upload", "the text field"):
        page.keyboard.press("Tab")
    with page.expect_request("**/grade") as sent:
        page.keyboard.type("I'd like 2 kite, please\n")
    assert sent.value.post_data_json["typed"] is True
    expect(page.locator("#judgement")).to_have_text("✗ Not accepted")
    expect(page.locator("#heard del")).to_have_text("kite")
    expect(page.locator("#nearest ins")).to_have_text("kites")
    expect(page.locator("#reason")).to_contain_text('"kites"')
    expect(page.locator("#nearest")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.get_by_role("button", name="Next").press("Enter")
    expect(page.locator("#result")).to_be_hidden()


def test_markup_in_a_prompt_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    page.get_by_label("Choose a prompt").select_option(markup)
    expect(page.locator("#prompt")).to_have_text(markup)
    assert page.locator("img").count() == 0


def test_a_guarded_service_asks_for_its_token(page, guarded_service):
    page.goto(str(guarded_service[0].base_url))
    page.get_by_label("Access token").fill("guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the service's token")
    page.get_by_label("Access token").fill("open-sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Choose a prompt")).to_be_focused()
    expect(page.locator("#privacy")).to_have_text("This service keeps your recordings.")
