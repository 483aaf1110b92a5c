"""The command line. Results go to standard output; progress and notices to standard error."""
