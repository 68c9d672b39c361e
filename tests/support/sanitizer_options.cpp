// AddressSanitizer calls this at start-up. The first option exposes a lambda destroyed before its
// coroutine; the second bounds a loop that allocates for ever; the third says where an assertion
// failed.
extern "C" const char* __asan_default_options() { // NOLINT(bugprone-reserved-identifier)
    return "detect_stack_use_after_return=1:hard_rss_limit_mb=2048:handle_abort=1";
}
