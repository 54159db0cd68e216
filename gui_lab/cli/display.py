"""Find out whether Qt can start here, since Qt itself would abort with no advice."""

import ctypes
import os
import sys

from core.errors import require

# Each library that Qt loads on Linux, with the Debian and Ubuntu package that holds it.
FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
NO_DISPLAY = (
    "There is no display to open the window on. Run ML Lab from a desktop, or over `ssh -X`. "
    "The commands need no display: see `ml-lab --help`."
)


def prepare_for_window() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    uses_x11 = platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))
    require(not uses_x11 or os.environ.get("DISPLAY"), NO_DISPLAY)
    require_libraries(FOR_DRAWING | FOR_X11 if uses_x11 else FOR_DRAWING)
    require(not uses_x11 or _x11_answers(), NO_DISPLAY)


def prepare_for_figures() -> None:
    """Figures are drawn off the screen. Only Linux needs telling: it may have no display."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        require_libraries(FOR_DRAWING)


def require_libraries(packages: dict[str, str]) -> None:
    missing = {library: package for library, package in packages.items() if not _loads(library)}
    require(
        not missing,
        f"Qt needs these system libraries: {', '.join(missing)}.\n"
        f"On Debian or Ubuntu, run: sudo apt install {' '.join(missing.values())}",
    )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x11_answers() -> bool:
    # The connection stays open: a bare X server resets itself when its last client leaves.
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
