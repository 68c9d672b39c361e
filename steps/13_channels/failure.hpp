#pragma once

#include <exception>
#include <iostream>

/// Keeps the exception that ended a task, if one did.
class Failure {
public:
    /// An exception that was never thrown again is written to standard error.
    ~Failure() {
        if (error_ && !rethrown_) {
            report();
        }
    }

    /// Keeps the exception that is being handled. In a promise, the compiler calls this.
    void unhandled_exception() { error_ = std::current_exception(); }

    /// Throws the exception again, if there is one.
    void rethrow() {
        if (error_) {
            rethrown_ = true;
            std::rethrow_exception(error_);
        }
    }

private:
    void report() {
        std::cerr << "A task failed and was never awaited: ";
        try {
            rethrow();
        } catch (const std::exception& error) {
            std::cerr << error.what() << std::endl;
        } catch (...) {
            std::cerr << "what it threw is not a std::exception" << std::endl;
        }
    }

    std::exception_ptr error_;
    bool rethrown_ = false;
};
