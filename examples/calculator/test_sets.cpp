/// The commands for test sets.
#include "commands.hpp"

#include <kernbound/study/read_test_sets.hpp>
#include <kernbound/test_sets.hpp>

namespace calculator {

void holdout_command(const invocation& call) {
    const kb::named_inputs& given = call.given;
    const kb::holdout_options options = kb::holdout_options_from(given);
    if (given.has("table")) {
        const kb::test_tally tally =
            kb::read_test_table(given.text("table"), kb::test_columns_from(given), kb::loss_from(given));
        call.show(report_of(kb::holdout(tally, options), as_option));
        return;
    }
    given.forbid("label_column prediction_column task_column errors_column samples_column against weights "
                 "loss clip held_out kernels latex",
                 " goes only with ", {"table"});
    if (!given.has("errors") && !given.has("samples")) {
        throw std::domain_error("give --table, or --errors and --samples");
    }
    call.show(
        kb::holdout_report({given.whole("errors", 0), given.whole("samples")}, options.delta, as_option));
}

void test_size_command(const invocation& call) {
    call.show(call.given.has("gain") ? kb::gain_size_report(kb::gain_size_from(call.given))
                                     : kb::test_size_report(kb::test_size_from(call.given), as_option));
}

void test_sets_command(const invocation& call) {
    call.show(kb::test_sets_report(kb::test_sets_from(call.given)));
}

} // namespace calculator
