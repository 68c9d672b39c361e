# Doxygen's filter for a step's code. Every line stays in its place, so links to the source hold.
#
# Steps share their names, and Doxygen would merge them. So each step gets a namespace, which the
# site does not show, and a group, which is its reference page.

FILENAME ~ /main\.cpp$/ { exit } # It has its page of source, and no names to look up.

FNR == 1 {
    depth = split(FILENAME, folders, "/")
    group = "step" substr(folders[depth - 1], 1, 2)
    printf "namespace %s { /** \\addtogroup %s */ /** @{ */ ", group, group
}

/^#(include|pragma)/ { $0 = "" }
/^ *friend .*\(/ { sub(/friend /, "") } # Doxygen would take it for its namesake in another step.
/^ *\/\/\// { gsub(/"/, "\\&quot;") } # Between quotes, Doxygen would not see a code span.
!/template <>/ { gsub(/<>/, "< >") } # It would show Task<> as Task.
{ print }

END { if (group) print "/** @} */ }" }
