#pragma once

#include <csignal>
#include <initializer_list>
#include <pthread.h>

/// Keeps signals from this thread while it exists. A thread that is started meanwhile inherits
/// that.
class BlockedSignals {
public:
    /// Blocks all but those that report the thread's own crash, which no other thread could take.
    BlockedSignals() {
        sigset_t signals;
        sigfillset(&signals);
        for (int crash : {SIGBUS, SIGFPE, SIGILL, SIGSEGV}) {
            sigdelset(&signals, crash);
        }
        pthread_sigmask(SIG_BLOCK, &signals, &before_);
    }
    BlockedSignals(const BlockedSignals&) = delete;
    BlockedSignals& operator=(const BlockedSignals&) = delete;
    ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};
