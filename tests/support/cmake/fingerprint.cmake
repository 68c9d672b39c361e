# Writes a hash of the sources in FOLDER to OUTPUT, touching it only when the hash changes.
#
# Build tools go by file dates. A folder that was moved back, or unpacked from an archive, can hold
# new text under an old date, and a check would then pass on the previous text's binary.
file(GLOB files "${FOLDER}/*.cpp" "${FOLDER}/*.hpp" "${FOLDER}/*.h")
list(FILTER files EXCLUDE REGEX "/\\.[^/]*$")
set(hashes "")
foreach(file IN LISTS files)
  file(SHA1 "${file}" hash)
  string(APPEND hashes "${hash}\n")
endforeach()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "${hashes}")
