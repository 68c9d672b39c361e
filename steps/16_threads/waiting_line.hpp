#pragma once

#include "event.hpp"
#include "intrusive_list.hpp"

#include <optional>
#include <stdexcept>

/// Tasks that want the same thing, and get it in the order in which they came.
class WaitingLine {
public:
    /// A task's place, which it keeps until it is served.
    class Place : public Link {
    public:
        /// Joins the line at the back.
        [[nodiscard]] explicit Place(WaitingLine& line) : line_{&line} {
            line.places_.push_back(*this);
        }

        /// Leaves, served or cancelled, and lets the task that is first now look again.
        ~Place() {
            leave();
            if (line_) {
                line_->wake_first();
            }
        }

        /// Whether no task is ahead. Throws if the line was destroyed while the task waited.
        bool is_first() const {
            if (!line_) {
                throw std::logic_error{"An object was destroyed while a task was waiting on it."};
            }
            return &line_->places_.front() == this;
        }

        /// Waits until the task is told to look again. An event happens once, so each wait has one.
        Event::Awaiter operator co_await() { return Event::Awaiter{called_.emplace()}; }

    private:
        friend WaitingLine;

        void call() {
            if (called_) {
                called_->set();
            }
        }

        WaitingLine* line_;
        std::optional<Event> called_;
    };

    /// Wakes the tasks that are still here, for `is_first` to tell them what has happened.
    ~WaitingLine() {
        while (!places_.empty()) {
            Place& place = places_.front();
            place.line_ = nullptr;
            place.leave();
            place.call();
        }
    }

    /// Whether no task is in the line.
    bool empty() const { return places_.empty(); }

    /// Wakes the first in line, if there is one.
    void wake_first() {
        if (!places_.empty()) {
            places_.front().call();
        }
    }

private:
    IntrusiveList<Place> places_;
};
