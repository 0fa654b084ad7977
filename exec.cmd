@rem cmd.exe has no `exec`, which the scripts in package.json need so that signals get past sh.
@%*
