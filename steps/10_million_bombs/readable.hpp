#pragma once

#include "event_loop.hpp"

/// The command "resume me when a read from this file descriptor would not block".
class Readable : public EventLoopCommand {
public:
    /// Refuses a negative descriptor, which poll would ignore for ever.
    [[nodiscard]] explicit Readable(int descriptor) : descriptor_{descriptor} {
        if (descriptor < 0) {
            throw std::invalid_argument{"Readable was given a negative descriptor."};
        }
    }

    void submit(EventLoop& loop, Job& job) override { loop.wake_when_readable(descriptor_, job); }
    void withdraw(EventLoop& loop, Job& job) override { loop.forget_reader(descriptor_, job); }

private:
    int descriptor_;
};
