/// From LIBSVM's rows to the library's matrices.
#pragma once

#include "libsvm.hpp"

#include <kernbound/certificates/margins.hpp>

namespace calculator {

kernbound::margins training_margins(const libsvm_model& model, const libsvm_data& train,
                                    const kernbound::progress_callback& progress = {});

kernbound::test_result test_errors(const libsvm_model& model, const libsvm_data& test,
                                   const kernbound::progress_callback& progress = {});

Eigen::VectorXd decision_values(const libsvm_model& model, const libsvm_data& data,
                                const kernbound::progress_callback& progress = {});

} // namespace calculator
