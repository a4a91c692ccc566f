from sketchkin.cli import main

main(prog_name="sketchkin")
