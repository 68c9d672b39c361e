#pragma once

#include "coroutine.hpp"
#include "descriptor_ref.hpp"
#include "readable.hpp"

#include <cerrno>
#include <cstddef>
#include <exception>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <unistd.h>
#include <utility>

/// Waits for some bytes, and returns them. Returns none at the end of the input, and throws a
/// std::system_error if the read fails.
inline Task<std::string> read_some(DescriptorRef descriptor) {
    while (true) {
        co_await Readable{descriptor}; // Before every read, since a second one could block.
        std::string bytes(4096, '\0');
        ssize_t count = read(descriptor.number(), bytes.data(), bytes.size());
        if (count == 0 && descriptor->broken_by != 0) {
            throw ConnectionError{descriptor->broken_by, "read"};
        }
        if (count >= 0) {
            co_return bytes.substr(0, static_cast<std::size_t>(count));
        }
        if (errno != EINTR && errno != EAGAIN) {
            descriptor.fail(errno, "read");
        }
    }
}

/// What a LineReader throws for a line that is over its limit.
struct LineTooLongError : std::runtime_error {
    /// Names the limit in the message.
    explicit LineTooLongError(std::size_t limit)
        : std::runtime_error{"That line is over " + std::to_string(limit) + " bytes."} {}
};

/// Cuts what arrives on a descriptor into lines, however the bytes are spread over the reads.
class LineReader {
public:
    /// A line may have `limit` bytes before its newline. The descriptor is never closed here.
    explicit LineReader(DescriptorRef descriptor, std::size_t limit = 65'536)
        : descriptor_{std::move(descriptor)}, limit_{limit} {}

    /// Returns the next line without its newline, or nothing at the end of the input. After a
    /// LineTooLongError, the next call reads the following line. A failed read is final.
    Task<std::optional<std::string>> next() {
        while (!complete_line() && !ended_) {
            co_await refill();
        }
        if (ended_ && line_.empty()) {
            co_return std::nullopt;
        }
        co_return std::exchange(line_, {});
    }

private:
    Task<> refill() {
        if (error_) {
            std::rethrow_exception(error_); // The system would now report an ordinary end.
        }
        try {
            std::string bytes = co_await read_some(descriptor_);
            ended_ = bytes.empty();
            buffer_ = buffer_.substr(used_) + bytes;
            used_ = 0;
        } catch (const std::system_error&) {
            error_ = std::current_exception();
            throw;
        }
    }

    // Moves bytes from the buffer to the line, and returns whether it has reached a newline.
    bool complete_line() {
        while (used_ < buffer_.size()) {
            char byte = buffer_[used_++];
            if (skipping_) {
                skipping_ = byte != '\n';
            } else if (byte == '\n') {
                return true;
            } else if (line_.size() < limit_) {
                line_ += byte;
            } else {
                line_.clear();
                skipping_ = true;
                throw LineTooLongError{limit_};
            }
        }
        return false;
    }

    DescriptorRef descriptor_;
    std::size_t limit_;
    std::string buffer_; // What was read. Its first `used_` bytes have been dealt with.
    std::size_t used_ = 0;
    std::string line_; // The current line, as far as it has arrived.
    bool skipping_ = false; // Whether the current line was refused.
    bool ended_ = false;
    std::exception_ptr error_;
};
