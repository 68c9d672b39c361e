#pragma once

/// A place in a ring. It leaves the ring when it is destroyed.
class Link {
public:
    Link() = default;
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() { leave(); }

    /// Joins its two neighbours to each other, and becomes a ring of one.
    void leave() {
        previous_->next_ = next_;
        next_->previous_ = previous_;
        previous_ = next_ = this;
    }

private:
    template <class Item>
    friend class IntrusiveList;

    Link* previous_ = this;
    Link* next_ = this;
};

/// Items that derive from `Link`, in the order in which they came. It owns none of them.
template <class Item>
class IntrusiveList {
public:
    /// Whether the list has no items.
    bool empty() const { return head_.next_ == &head_; }

    /// The item that came first. The list must not be empty.
    Item& front() { return static_cast<Item&>(*head_.next_); }

    /// The item that came last. The list must not be empty.
    Item& back() { return static_cast<Item&>(*head_.previous_); }

    /// Adds an item at the back, taking it out of any list that it is in.
    void push_back(Item& item) {
        Link& link = item;
        link.leave();
        link.previous_ = head_.previous_;
        link.next_ = &head_;
        head_.previous_->next_ = &link;
        head_.previous_ = &link;
    }

    /// Moves all the items of `other` to the back, in order.
    void take_all(IntrusiveList& other) {
        if (other.empty()) {
            return;
        }
        Link* first = other.head_.next_;
        Link* last = other.head_.previous_;
        other.head_.leave();
        first->previous_ = head_.previous_;
        last->next_ = &head_;
        head_.previous_->next_ = first;
        head_.previous_ = last;
    }

private:
    Link head_; // Closes the ring: the first item comes after it, and the last before it.
};
