#pragma once

#include "event_loop.hpp"
#include "system_calls.hpp"
#include "waiting_line.hpp"

#include <cerrno>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <unordered_map>

/// What the users of one descriptor share, from its opening to its closing.
struct DescriptorRecord {
    bool closed = false; ///< Whether its Socket was destroyed.
    int broken_by = 0; ///< The error that broke its connection, which the system reports only once.
    WaitingLine writers; ///< The calls of `write_all` that are under way.
    bool half_written = false; ///< Whether only a part of the latest text has been sent.
};

/// Refers to a descriptor without owning it. Unlike the bare number, which the system soon gives
/// to another socket, it knows when the descriptor's Socket has been destroyed.
class DescriptorRef {
public:
    /// Refers to the descriptor that has this number now. Refuses a negative one.
    DescriptorRef(int number) : number_{number} {
        if (number < 0) {
            throw std::invalid_argument{"A descriptor cannot be negative."};
        }
        std::scoped_lock lock{records_mutex_};
        record_ = records_[number].lock();
        if (!record_) {
            records_[number] = record_ = std::make_shared<DescriptorRecord>();
        }
    }

    /// The number, for a system call. Throws a std::system_error if the descriptor was closed.
    int number() const {
        if (record_->closed) {
            throw std::system_error{EBADF, std::generic_category(), "The Socket was destroyed"};
        }
        return number_;
    }

    /// The record that all references to this descriptor share.
    DescriptorRecord* operator->() const { return record_.get(); }

    /// Throws the error of a read or a write, and notes it for later reads.
    [[noreturn]] void fail(int error, const char* call) const {
        if (is_connection_error(error) && error != EPIPE) { // EPIPE says nothing of the input.
            record_->broken_by = error;
        }
        throw_error(error, call);
    }

private:
    friend class Socket;

    // Ends every wait, and has the next descriptor with this number get a new record.
    void mark_closed() const {
        record_->closed = true;
        EventLoop::end_waits_on(number_);
        std::scoped_lock lock{records_mutex_};
        records_.erase(number_);
    }

    static inline std::mutex records_mutex_; // All the threads of a process share its descriptors.
    static inline std::unordered_map<int, std::weak_ptr<DescriptorRecord>> records_;

    int number_;
    std::shared_ptr<DescriptorRecord> record_;
};
