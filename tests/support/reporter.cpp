// doctest's main, and a reporter that speaks to the referee. Run by hand, a test program reports
// as any doctest program does.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS // A crash is for the sanitizers and the referee to explain.
#define DOCTEST_CONFIG_NO_WINDOWS_SEH
#include <doctest/doctest.h>

#include "reporter.hpp"

#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace checks {
namespace {

class Reporter : public doctest::IReporter {
public:
    explicit Reporter(const doctest::ContextOptions& /*options*/) {}

    void report_query(const doctest::QueryData& query) override {
        std::cout << cases_mark;
        for (unsigned index = 0; index < query.num_data; ++index) {
            const doctest::TestCaseData& data = *query.data[index];
            std::cout << data.m_test_suite << "\n"
                      << data.m_name << "\n"
                      << data.m_file << "\n"
                      << (data.m_description ? data.m_description : "") << "\n";
        }
        std::cout << end_mark << std::flush;
    }

    void log_assert(const doctest::AssertData& assertion) override {
        if (!assertion.m_failed) {
            return;
        }
        std::string text = std::string{"    expected  "} + assertion.m_expr + "\n    got       " +
                           (assertion.m_threw ? assertion.m_exception : assertion.m_decomp).c_str();
        for (int index = 0; index < get_num_active_contexts(); ++index) {
            std::ostringstream context;
            get_active_contexts()[index]->stringify(&context);
            text += "\n" + context.str();
        }
        fail(text);
    }

    void log_message(const doctest::MessageData& message) override {
        if (message.m_severity == doctest::assertType::is_warn) {
            runs_.emplace_back(message.m_string.c_str());
        } else {
            fail(message.m_string.c_str());
        }
    }

    void test_case_exception(const doctest::TestCaseException& exception) override {
        fail(std::string{"An exception came out where none should: "} +
             exception.error_string.c_str());
    }

    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        if (stats.numAssertsCurrentTest == 0) {
            fail("The test checked nothing.");
        }
        if (!failed_) {
            std::cout << passed_mark << labelled_runs() << end_mark << std::flush;
        }
    }

    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_start(const doctest::TestCaseData& /*data*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*data*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*data*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*signature*/) override {}
    void subcase_end() override {}

private:
    // Each run starts at second zero, so several have to be told apart.
    std::string labelled_runs() const {
        std::ostringstream text;
        for (std::size_t index = 0; index < runs_.size(); ++index) {
            if (runs_.size() > 1) {
                text << "  run " << index + 1 << " of " << runs_.size() << ":\n";
            }
            text << runs_[index];
        }
        return text.str();
    }

    // Only the first failure is told, and at once: a crash or more failures may follow from it.
    void fail(const std::string& text) {
        if (!std::exchange(failed_, true)) {
            // Standard output may be captured at this moment, and std::cerr muted.
            std::fputs((failed_mark + text + end_mark).c_str(), stderr);
            std::fflush(stderr);
        }
    }

    bool failed_ = false;
    std::vector<std::string> runs_; // The timelines that were as expected.
};

REGISTER_REPORTER("referee", 0, Reporter);

} // namespace
} // namespace checks
