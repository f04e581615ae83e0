/// Test sets, and the certificates that need only counts.
#include "bindings.hpp"

#include <frontend/test_sets.hpp>

namespace bindings {
namespace {

/// Numbers, of which NaN is missing; or else words by their codes, of which the empty one is.
struct frame_column {
    std::vector<double> numbers;
    std::vector<std::string> words = {};
    std::vector<std::size_t> codes = {};
};

/// A frame's columns, each of which Python converts when it is first read. It is read without the GIL.
class frame final : public kb::detail::data_table {
public:
    frame(const std::string& called, const std::vector<std::string>& names, std::size_t rows,
          nb::callable load, nb::callable first_word)
        : data_table(called), rows_(rows), load_(std::move(load)), first_word_(std::move(first_word)),
          columns_(names.size()), texts_(names.size()) {
        headings = names;
    }

    bool next_row() override {
        if (row_ % 4096 == 0) {
            tick_();
        }
        return ++row_ <= rows_;
    }

    [[nodiscard]] std::size_t line() const override { return row_; }

    kb::detail::table_cell cell(std::size_t at) override {
        const frame_column& values = loaded(at);
        if (values.numbers.empty()) {
            return {values.words.at(values.codes.at(row_ - 1))};
        }
        return {texts_[at] = text_of(values.numbers.at(row_ - 1))};
    }

    std::optional<double> number(std::size_t at, kb::detail::number_kind kind) override {
        const frame_column& values = loaded(at);
        if (values.numbers.empty()) {
            return data_table::number(at, kind);
        }
        const double value = values.numbers.at(row_ - 1);
        return std::isfinite(value) ? std::optional(value) : std::nullopt;
    }

    std::optional<std::string_view> first_word(std::size_t at) override {
        const nb::gil_scoped_acquire gil;
        return texts_[at] = nb::cast<std::string>(first_word_(at));
    }

private:
    static std::string text_of(double value) {
        if (value == std::floor(value) && std::abs(value) < 0x1p63) {
            return std::to_string(static_cast<std::int64_t>(value));
        }
        return std::isnan(value) ? "" : kb::detail::to_text(value);
    }

    const frame_column& loaded(std::size_t at) { return columns_[at] ? *columns_[at] : load(at); }

    const frame_column& load(std::size_t at) {
        const nb::gil_scoped_acquire gil;
        const nb::object fresh = load_(at);
        return columns_[at].emplace(std::move(nb::cast<frame_column&>(fresh)));
    }

    ticker tick_;
    std::size_t rows_;
    nb::callable load_;
    nb::callable first_word_;
    std::vector<std::optional<frame_column>> columns_;
    std::vector<std::string> texts_; ///< of the row's numbers
    std::size_t row_ = 0;            ///< from 1
};

/// holdout() has label for label_column, and so on.
std::string as_holdout_argument(const kb::input_name& input) {
    const std::string name(input.name.substr(0, input.name.rfind("_column")));
    return kb::as_in_code({name == "task" || name == "group" ? name + "s" : name, input.value});
}

any_dict with_holdout_arguments(const auto& answer) {
    try {
        return reported(answer);
    } catch (const kb::bad_input& error) {
        set_value_error(error.cause(), as_holdout_argument);
        throw nb::python_error();
    }
}

any_dict holdout_by(inputs given, const auto& tally_for) {
    return with_holdout_arguments([&] {
        const kb::holdout_options options = frontend::holdout_options_from(given);
        return report_of(kb::holdout(tally_for(frontend::loss_from(given)), options), as_holdout_argument);
    });
}

/// `Source` is a frame or a path.
template <class Source>
void add_readers(nb::module_& module) {
    module.def("holdout", [](Source table, inputs columns, inputs given) {
        return holdout_by(given, [&](const kb::loss_rule& loss) {
            return kb::read_test_table(table, frontend::test_columns_from(columns), loss);
        });
    });
    module.def("next_task", [](Source table, inputs given) {
        return with_holdout_arguments(
            [&] { return next_task_for(kb::read_rates(table, frontend::rate_columns_from(given)), given); });
    });
}

kb::test_losses losses_of(const reals& truths, const reals& predicted, const integers& groups, inputs given) {
    return kb::losses_of(listed<double>(truths), listed<double>(predicted), listed<int>(groups),
                         frontend::loss_from(given));
}

} // namespace

void add_test_sets(nb::module_& module) {
    nb::class_<frame_column>(module, "Column")
        .def(nb::new_([](const reals& numbers) { return frame_column{listed<double>(numbers)}; }))
        .def(nb::new_([](const std::vector<std::string>& words, const integers& codes) {
            return frame_column{{}, words, listed<std::size_t>(codes)};
        }));
    nb::class_<frame>(module, "Frame")
        .def(nb::init<const std::string&, const std::vector<std::string>&, std::size_t, nb::callable,
                      nb::callable>());
    add_readers<frame&>(module);
    add_readers<path>(module);
    module.def("scores_of_frame", [](frame& table, inputs given) {
        return without_gil([&] { return kb::read_scores(table, frontend::score_columns_from(given)); });
    });
    module.def("holdout_of_losses", [](const std::vector<kb::test_losses>& losses, inputs given) {
        return holdout_by(given, [&](const kb::loss_rule& loss) {
            const kb::test_losses& own = losses.at(0);
            kb::test_tally tally(loss);
            tally.add_losses("all", own, std::vector(losses.begin() + 1, losses.end()));
            return tally;
        });
    });
    module.def("check_holdout", [](inputs given) {
        frontend::holdout_options_from(given);
        return frontend::loss_from(given).clip.has_value();
    });
    nb::class_<kb::test_losses>(module, "Losses").def_static("of", &losses_of, releasing_gil());
    for (const auto& [name, answer] : {std::pair{"test_set_bound", &frontend::test_set_bound_for},
                                       {"test_size", &frontend::test_size_for},
                                       {"plan_test_sets", &frontend::test_sets_for},
                                       {"compression", &frontend::compression_for}}) {
        module.def(name, [of = answer](inputs given) { return reported([&] { return of(given); }); });
    }
    module.def("next_task", [](const reals& rates, inputs given) {
        return reported([&] { return frontend::next_task_for({listed<double>(rates), {}}, given); });
    });
}

} // namespace bindings
