"""Firefox and WebKit through Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.needs import lacking
from tests.servers import free_port

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

FIREFOX_PREFERENCES = {
    "network.dns.forceResolve": "127.0.0.1",  # so that nothing leaves this machine
    "network.proxy.type": 0,
    "intl.accept_languages": "en",
    "ui.prefersReducedMotion": 1,
    "dom.ipc.processPrelaunch.enabled": False,
}


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and (driver := shutil.which("geckodriver"))):
        lacking("Firefox", "apt-get install firefox-esr, and geckodriver from conda-forge")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(driver, free_port(), env=_own_home(folder))
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit(folder):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    if not (program and shutil.which("Xvfb") and (driver := shutil.which("WebKitWebDriver"))):
        lacking("WebKit", "apt-get install webkit2gtk-driver xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    settings = folder / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations = false\n")  # reduced motion
    with _screen() as display:
        env = _own_home(folder) | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(driver, free_port(), env=env)
        with webdriver.WebKitGTK(options, service) as browser:
            browser.set_window_size(500, 900)
            yield browser


def _own_home(folder):
    inherited = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    return inherited | {"HOME": str(folder), "LANGUAGE": "en", "LC_ALL": "C.UTF-8"}


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
