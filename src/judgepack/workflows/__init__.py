"""One module for each command, over folders for the stages that commands share."""
