/// A table of labels and normalised scores, from any framework.
#pragma once

#include <string>
#include <vector>

namespace calculator {

struct labelled_scores {
    std::vector<double> labels; ///< +1 or -1
    std::vector<double> scores;
};

labelled_scores read_scores(const std::string& path);

} // namespace calculator
