/// The calculator parses, calls the library and prints. No command writes before it has checked its input.
#pragma once

#include "progress.hpp"

#include <kernbound/catalogue/named_inputs.hpp>
#include <kernbound/report/report.hpp>

namespace calculator {

namespace kb = kernbound;

/// kernel_bound is --kernel-bound, and sharing="apart" is --apart. What is no option keeps its name.
std::string as_option(const kb::input_name& input);

/// Returns 0 with any answer; 2 for bad input, with one line on `err` and nothing on `out`; 1 if `out` fails.
int run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err,
        bool show_progress = false);

struct invocation {
    const std::string& command;
    const kb::named_inputs& given;
    std::ostream& out;
    std::ostream& err; ///< for warnings that the output has no room for
    progress_meter& progress;

    /// Prints it in the form that was asked for.
    void show(const kb::report& answer) const;
};

struct option {
    std::string name;
    std::string value; ///< empty for a flag
    std::string help;
    std::string goes_with = name; ///< a command that lists this has the option
};

struct command {
    std::string name;
    std::string help;
    std::string example;
    void (*run)(const invocation&);
    std::string options;       ///< separated by spaces
    std::string repeated = {}; ///< those that take a list, or may be given more than once
};

std::vector<option> options();
std::vector<command> commands();

void question_command(const invocation& call);
void compare_command(const invocation& call);
void sweep_command(const invocation& call);
void plan_command(const invocation& call);
void pdim_command(const invocation& call);
void cover_command(const invocation& call);
void test_size_command(const invocation& call);
void certify_command(const invocation& call);
void pilot_command(const invocation& call);
void holdout_command(const invocation& call);
void compression_command(const invocation& call);
void next_task_command(const invocation& call);
void cite_command(const invocation& call);

} // namespace calculator
