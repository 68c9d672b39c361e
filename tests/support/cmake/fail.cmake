# Stands in for every check where none can run, and says why.
message("${TEXT}")
message(FATAL_ERROR "Nothing was checked.")
