#!/bin/sh
# Usage: keep_complaints.sh FILE COMMAND...
# Runs a command that is meant to fail, and saves its standard error.
file=$1
shift
"$@" 2> "$file" || true
