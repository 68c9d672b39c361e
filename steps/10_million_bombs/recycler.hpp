#pragma once

#include <array>
#include <new>
#include <utility>

#ifndef __has_feature
/// Clang's way to ask for AddressSanitizer. GCC defines `__SANITIZE_ADDRESS__` instead.
#define __has_feature(name) 0
#endif

/// While one of these lives, this thread keeps the memory of destroyed frames for the next ones.
class Recycler {
public:
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
    /// Left out under AddressSanitizer, which cannot see a use after free if nothing is freed.
    Recycler() { current_ = this; }
#endif

    /// Frees all that was kept.
    ~Recycler() {
        for (void*& list : spares_) {
            while (list) {
                ::operator delete(pop(list));
            }
        }
        current_ = nullptr;
    }

    /// Gives a spare block of this size if there is one, or else a new one.
    static void* allocate(std::size_t size) {
        bool has_spare = current_ && size < current_->spares_.size() && current_->spares_[size];
        return has_spare ? pop(current_->spares_[size]) : ::operator new(size);
    }

    /// Keeps the block if it can, or else frees it.
    static void release(void* block, std::size_t size) {
        if (current_ && size < current_->spares_.size()) {
            current_->spares_[size] = new (block) void* {current_->spares_[size]};
        } else {
            ::operator delete(block);
        }
    }

private:
    static void* pop(void*& list) { return std::exchange(list, *static_cast<void**>(list)); }

    static inline thread_local Recycler* current_ = nullptr;
    // A list for each size in bytes. Each spare block begins with the address of the next.
    std::array<void*, 1024> spares_{};
};
