/// Test sets, and the certificates that need only counts.
#include "bindings.hpp"

#include <kernbound/report/holdout.hpp>
#include <kernbound/report/of_inputs.hpp>
#include <kernbound/study/read_options.hpp>

#include <sstream>

namespace bindings {
namespace {

/// holdout() has label for label_column, and so on.
std::string as_holdout_argument(const kb::input_name& input) {
    const std::string_view name = input.name.substr(0, input.name.rfind("_column"));
    return kb::as_in_code({name == "task" ? "tasks" : name, input.value});
}

template <class Fill>
any_dict holdout_by(inputs given, const Fill& fill) {
    try {
        return reported(given, [&] {
            return report_of(kb::holdout(fill(), kb::holdout_options_from(given)), as_holdout_argument);
        });
    } catch (const kb::bad_input& error) {
        raise_value_error(error.cause().text(as_holdout_argument));
    }
}

using texts = const std::vector<std::string>&;

/// `columns` has the truths, the predictions and perhaps a rival's. `add` takes what `read` makes of an
/// entry.
template <class Array>
any_dict holdout_of_samples(texts names, const integers& tasks, const std::vector<Array>& columns,
                            inputs given, auto add, const auto& read) {
    const auto differs = [&](const Array& each) { return each.size() != tasks.size(); };
    if (columns.size() < 2 || std::any_of(columns.begin(), columns.end(), differs)) {
        throw std::domain_error("the labels, the predictions and the tasks must be one for each sample");
    }
    return holdout_by(given, [&] {
        kb::test_tally tally(kb::loss_from(given));
        const ticker tick;
        for (std::size_t at = 0; at < tasks.size(); ++at) {
            if (at % 65'536 == 0) {
                tick();
            }
            (tally.*add)(names.at(tasks(at)), read(columns[0](at)), read(columns[1](at)),
                         columns.size() > 2 ? std::optional(read(columns[2](at))) : std::nullopt);
        }
        return tally;
    });
}

kb::test_losses losses_of(const reals& truths, const reals& predicted, const integers& groups, inputs given) {
    return kb::losses_of(listed<double>(truths), listed<double>(predicted), listed<int>(groups),
                         kb::loss_from(given));
}

} // namespace

void add_test_sets(nb::module_& module) {
    module.def("holdout_of_labels", [](texts names, const integers& tasks, texts labels,
                                       const std::vector<integers>& columns, inputs given) {
        return holdout_of_samples(names, tasks, columns, given, &kb::test_tally::add_labels,
                                  [&](std::size_t code) { return std::string_view(labels.at(code)); });
    });
    module.def("holdout_of_values", [](texts names, const integers& tasks, const std::vector<reals>& columns,
                                       inputs given) {
        return holdout_of_samples(names, tasks, columns, given, &kb::test_tally::add_values, std::identity());
    });
    module.def("holdout_of_losses", [](const std::vector<kb::test_losses>& losses, inputs given) {
        return holdout_by(given, [&] {
            kb::test_tally tally(kb::loss_from(given));
            tally.add_losses("all", losses.at(0),
                             losses.size() > 1 ? std::optional(losses[1]) : std::nullopt);
            return tally;
        });
    });
    module.def("holdout_of_file", [](path file, inputs given) {
        return holdout_by(given, [&] { return kb::tally_from(file, given); });
    });
    module.def("holdout_of_text", [](const std::string& text, inputs given) {
        std::istringstream in(text);
        return holdout_by(given, [&] { return kb::tally_from({in, "the frame"}, given); });
    });
    module.def("check_holdout", [](inputs given) {
        kb::holdout_options_from(given);
        return kb::loss_from(given).clip.has_value();
    });
    nb::class_<kb::test_losses>(module, "Losses").def_static("of", &losses_of, releasing_gil());
    for (const auto& [name, answer] : {std::pair{"cover", &kb::cover_of},
                                       {"test_set_bound", &kb::test_set_bound_of},
                                       {"test_size", &kb::test_size_of},
                                       {"plan_test_sets", &kb::test_sets_of},
                                       {"compression", &kb::compression_of}}) {
        module.def(name, [of = answer](inputs given) {
            return reported(given, [&] { return of(given, kb::as_in_code); });
        });
    }
    module.def("next_task", [](const reals& rates, inputs given) {
        return reported(given, [&] {
            return kb::next_task_of({listed<double>(rates), {}}, given, kb::as_in_code);
        });
    });
    module.def("next_task", [](path file, inputs given) {
        return reported(given, [&] { return kb::next_task_of(kb::read_rates(file), given, kb::as_in_code); });
    });
}

} // namespace bindings
