from p2pcards.ui.cli import main

if __name__ == "__main__":
    main()
