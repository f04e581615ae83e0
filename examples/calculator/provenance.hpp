/// Checks that files belong together, and that no sample is counted twice.
#pragma once

#include "libsvm.hpp"

#include <map>
#include <unordered_map>

namespace calculator {

/// Refuses data that cannot be the model's training set, and returns a warning if it only looks unlikely.
std::optional<std::string> check_training_set(const libsvm_model& model, const libsvm_data& train);

/// Refuses test data that counts its features from another base than the training data.
void check_test_set(const libsvm_data& train, const libsvm_data& test);

/// Knows each file's inputs by their hashes, so that copies, reorderings and relabellings are recognised.
class sample_register {
public:
    /// Refuses a file with the same samples as an earlier one; returns a warning if only some are the same.
    std::optional<std::string> add(const libsvm_data& data);

    /// Equal scores are no sign of equal samples, unless all of them are.
    void add(const std::string& path, std::span<const double> scores);

private:
    void add_whole(const std::string& path, const std::vector<std::uint64_t>& rows);

    std::map<std::uint64_t, std::string> files_;
    std::unordered_map<std::uint64_t, const std::string*>
        rows_; ///< to the path of the first file that has it
    const std::string* latest_ = nullptr;
};

} // namespace calculator
