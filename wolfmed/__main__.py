from wolfmed.cli import main

main()
