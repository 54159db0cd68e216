"""The entry point of ml-lab and of `python -m gui_lab`."""

import gc


def run() -> None:
    # A short command would spend a tenth of its time searching its own modules for garbage.
    gc.set_threshold(50_000)
    from gui_lab.cli.main import main

    try:
        main(prog_name="ml-lab")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
