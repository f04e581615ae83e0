/// Checks that files belong together, and that no sample is counted twice.
#pragma once

#include "libsvm.hpp"

#include <map>
#include <unordered_map>

namespace calculator {

/// Refuses data that cannot be the model's training set, and returns a warning if it only looks unlikely.
std::optional<std::string> check_training_set(const libsvm_model& model, const libsvm_data& train);

/// Refuses test data that is the real training set, or counts its features from another base.
void check_test_set(const libsvm_model& model, const libsvm_data& train, const libsvm_data& test);

/// Knows each file's inputs by their hashes, so that copies, reorderings and relabellings are recognised.
/// Both functions refuse a file with the same samples as an earlier one, and return a warning of an overlap.
class sample_register {
public:
    /// An overlap of most of a file, far beyond its own repeats, is no chance and is refused too.
    std::optional<std::string> add(const libsvm_data& data);

    /// Different samples can have equal scores, so only that large overlap is worth a warning.
    std::optional<std::string> add(const std::string& path, std::span<const double> scores);

private:
    struct known_file {
        std::string path;
        std::size_t rows;
    };

    struct overlap {
        std::string description; ///< empty if there is none
        bool beyond_chance = false;
    };

    overlap add_rows(const std::string& path, const std::vector<std::uint64_t>& rows);

    std::map<std::uint64_t, known_file> files_;
    std::unordered_map<std::uint64_t, const known_file*> rows_; ///< to the first file that has it
    std::size_t repeats_ = 0;                                   ///< of a row within its own file
};

} // namespace calculator
