#pragma once

#include "clock.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

/// Items whose deadlines lie close together. It sorts them only when the first is due.
/// Each item has an `index_`, in which the bucket records where its entry is.
template <class Item>
class Bucket {
public:
    /// Whether it has no items.
    bool empty() const { return entries_.empty(); }

    /// No item is due before this moment.
    TimePoint earliest() const { return earliest_; }

    /// Adds an item, without looking for its place in the order.
    void add(TimePoint deadline, Item& item) {
        item.index_ = entries_.size();
        entries_.push_back({deadline, added_++, &item});
        earliest_ = std::min(earliest_, deadline);
        sorted_ = false;
    }

    /// Removes an item, by moving the last entry into its place.
    void remove(const Item& item) {
        if (entries_.back().item != &item) {
            entries_.back().item->index_ = item.index_;
            entries_[item.index_] = entries_.back();
            sorted_ = false;
        }
        entries_.pop_back();
    }

    /// Removes the items that are due at `present`, earliest first, and passes each to `wake`.
    template <class Wake>
    void take_due(TimePoint present, Wake wake) {
        if (!sorted_) {
            sort();
        }
        while (!empty() && entries_.back().deadline <= present) {
            wake(*entries_.back().item);
            entries_.pop_back();
        }
        earliest_ = empty() ? TimePoint::max() : entries_.back().deadline;
    }

private:
    struct Entry {
        TimePoint deadline;
        std::uint64_t order; // Of equal deadlines, the one that was added first is due first.
        Item* item;
    };

    // Puts the first to wake at the back, where removing it moves no other entry.
    void sort() {
        std::ranges::sort(entries_, [](const Entry& one, const Entry& other) {
            return one.deadline != other.deadline ? one.deadline > other.deadline
                                                  : one.order > other.order;
        });
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            entries_[index].item->index_ = index;
        }
        sorted_ = true;
    }

    std::vector<Entry> entries_;
    std::uint64_t added_ = 0;
    TimePoint earliest_ = TimePoint::max();
    bool sorted_ = true;
};
