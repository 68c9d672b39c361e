#include "precompiled.hpp"

#ifdef __GLIBCXX__
template class std::basic_string<char>;
#endif
template class std::vector<std::string>;
template class std::vector<checks::Line>;
