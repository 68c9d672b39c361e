#pragma once

#include "coroutine.hpp"
#include "descriptor_ref.hpp"
#include "system_calls.hpp"
#include "waiting_line.hpp"
#include "writable.hpp"

#include <cerrno>
#include <cstddef>
#include <string>
#include <string_view>
#include <sys/socket.h>

/// Sends all of `text` on a socket, after the texts of earlier calls. Throws a ConnectionError if
/// the peer has disconnected, or if an earlier call was stopped half way.
inline Task<> write_all(DescriptorRef descriptor, std::string text) {
    WaitingLine::Place place{descriptor->writers};
    while (!place.is_first()) {
        co_await place;
    }
    int number = descriptor.number();
    if (descriptor->half_written) {
        throw ConnectionError{ECONNABORTED, "An earlier write_all sent only a part of its text"};
    }

    std::string_view rest = text;
    while (!rest.empty()) {
        // Without MSG_NOSIGNAL, a peer that has disconnected would end our program with SIGPIPE.
        ssize_t count = send(number, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (count >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(count));
            descriptor->half_written = !rest.empty();
        } else if (errno == EAGAIN) {
            co_await Writable{descriptor};
        } else {
            descriptor.fail(errno, "send");
        }
    }
}
