/// The calculator's entry point. It parses, calls the library and prints, and holds no mathematics.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace calculator {

/// Returns 0 with any answer; 2 for bad input, with one line on `err` and nothing on `out`; 1 if `out` fails.
int run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err,
        bool show_progress = false);

} // namespace calculator
