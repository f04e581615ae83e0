/// The calculator parses, calls the library and prints. No command writes before it has checked its input.
#pragma once

#include "progress.hpp"

#include <frontend/inputs.hpp>
#include <kernbound/report/report.hpp>

namespace calculator {

namespace kb = kernbound;
using frontend::inputs, frontend::option_list;

struct ending {
    int status; ///< 0 with any answer; 2 for bad input, with one line on `err` and nothing on `out`; else 1
    std::optional<kb::diagnostic> refusal = {};
};

ending run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err,
           bool show_progress = false);

struct invocation {
    const inputs& given;
    std::ostream& out;
    std::ostream& err; ///< for warnings that the output has no room for
    progress_meter& progress;

    /// Prints it in the form that was asked for.
    void show(const kb::report& answer) const;
};

struct command {
    std::string name;
    std::string help;
    std::string example;
    void (*run)(const invocation&);
    option_list options;
    option_list repeated = {}; ///< those that take a list, or may be given more than once
};

std::vector<command> commands(const inputs& in);

void certify_command(const invocation& call);
void pilot_command(const invocation& call);
void holdout_command(const invocation& call);
void next_task_command(const invocation& call);
void cite_command(const invocation& call);

} // namespace calculator
