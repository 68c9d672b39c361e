#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <utility>

// GCC defines the first macro under AddressSanitizer. Clang has to be asked.
#if defined(__SANITIZE_ADDRESS__)
#define UNDER_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNDER_ADDRESS_SANITIZER
#endif
#endif

/// While it exists, its thread keeps the memory of a few destroyed frames for the next frames.
class Recycler {
public:
    Recycler() { current_ = this; }
    Recycler(const Recycler&) = delete;
    Recycler& operator=(const Recycler&) = delete;

    /// Frees all that was kept.
    ~Recycler() {
        current_ = nullptr;
        for (Pile& pile : piles_) {
            while (pile.height > 0) {
                ::operator delete(pile.pop());
            }
        }
    }

    /// Returns a spare block of this size, or else a new one.
    static void* allocate(std::size_t size) {
        Pile* pile = pile_for(size);
        return pile && pile->height > 0 ? pile->pop() : ::operator new(size);
    }

    /// Keeps a block if there is room for it, or else frees it.
    static void release(void* block, std::size_t size) {
        Pile* pile = pile_for(size);
        if (pile && pile->height < most_spares) {
            pile->push(block);
        } else {
            ::operator delete(block);
        }
    }

private:
    // A stack of spare blocks. Each holds the address of the one below it.
    struct Pile {
        void* top = nullptr;
        int height = 0;

        void push(void* block) {
            top = new (block) void* {top};
            ++height;
        }

        void* pop() {
            --height;
            return std::exchange(top, *static_cast<void**>(top));
        }
    };

    static Pile* pile_for(std::size_t size) {
        return current_ && size < current_->piles_.size() ? &current_->piles_[size] : nullptr;
    }

#ifdef UNDER_ADDRESS_SANITIZER
    static constexpr int most_spares = 0; // It sees a use after free only if the frame is freed.
#else
    static constexpr int most_spares = 32;
#endif

    static inline thread_local Recycler* current_ = nullptr;

    std::array<Pile, 1024> piles_; // One for each size in bytes. Larger frames are not kept.
};
