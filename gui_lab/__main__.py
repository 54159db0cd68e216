from gui_lab.cli.main import main

if __name__ == "__main__":
    main(prog_name="ml-lab")
