/// std::vector<kb::solver> chosen{kb::make_solver(kb::multitask{problem})};
/// const kb::cell m = chosen[0].answer(kb::samples_query{.tasks = 100, .epsilon = 0.1});
///
/// A bound or a floor that is chosen at run time.
#pragma once

#include <kernbound/questions/cell.hpp>

#include <functional>
#include <memory>

namespace kernbound {
namespace detail {

/// A bound or a floor of any type, on a problem that has been checked. It remembers its last search, and so
/// serves one thread.
class any_formula {
public:
    virtual ~any_formula() = default;
    virtual void set_problem(const problem& given) = 0;
    [[nodiscard]] virtual std::string_view refusal() const = 0;
    virtual cell answer(const any_query& query) = 0;
    virtual std::optional<count> rough_samples(const samples_query& query) = 0;
    virtual explanation explain(const explain_query& query) = 0;
    virtual guarantee<double> limit(const any_query& query) = 0;
};

template <class Real, described Formula>
class held_formula final : public any_formula {
public:
    explicit held_formula(const Formula& formula) : formula_(formula) {}

    void set_problem(const problem& given) override {
        check(given);
        formula_.problem = given;
        reason_ = detail::refusal(formula_);
    }

    [[nodiscard]] std::string_view refusal() const override { return reason_; }

    cell answer(const any_query& query) override {
        return reason_.empty() ? detail::answer<Real>(formula_, query, previous_) : cell{.reason = reason_};
    }

    std::optional<count> rough_samples(const samples_query& query) override {
        if constexpr (bound<Formula>) {
            return reason_.empty() ? to_cell(requirement_of<double>(formula_, query, previous_)).required
                                   : std::nullopt;
        } else {
            return answer(query).required;
        }
    }

    explanation explain(const explain_query& query) override {
        if constexpr (bound<Formula>) {
            return kernbound::explain(formula_, query);
        } else {
            return {};
        }
    }

    guarantee<double> limit(const any_query& query) override {
        if constexpr (bound<Formula>) {
            return detail::limit<double>(formula_, query);
        } else {
            refuse("not-covered", {"a floor has no limit"});
        }
    }

private:
    Formula formula_;
    std::string_view reason_;
    crossing previous_;
};

} // namespace detail

class solver;

/// Real is the precision in which counts are settled.
template <class Real = double, detail::described Formula>
solver make_solver(const Formula& formula);

class solver {
public:
    kernbound::problem problem;
    bool is_listed = false; ///< whether it is from the catalogue, and not the user's own

    [[nodiscard]] const description& about() const { return about_; }
    /// Changes whom reports credit, and no answer.
    void credit(kernbound::origin from, std::string_view citation) {
        about_.origin = from;
        about_.citation = citation;
    }
    /// A floor's cells are lower limits, not guarantees.
    [[nodiscard]] bool is_floor() const { return is_floor_; }
    /// For a bound whose samples multiply a list of sizes, that list; else empty.
    [[nodiscard]] const std::string& task_sizes() const { return task_sizes_; }

    /// Why it does not cover its problem; empty if it does.
    [[nodiscard]] std::string_view refusal() const { return formula_on(problem)->refusal(); }
    [[nodiscard]] cell answer(const any_query& query) const { return formula_on(problem)->answer(query); }
    [[nodiscard]] explanation explain(const explain_query& query) const {
        return formula_on(problem)->explain(query);
    }

    /// The least samples by doubles alone: safe, far quicker for a huge count, and over by up to 1e-12 of it.
    [[nodiscard]] std::optional<count> rough_samples(const samples_query& query) const {
        return formula_on(problem)->rough_samples(query);
    }

    /// The epsilon that more and more of `growing`, which is tasks or samples, approach. The other is
    /// `fixed`.
    [[nodiscard]] guarantee<double> limit(quantity growing, count fixed) const {
        if (growing != quantity::tasks && growing != quantity::samples) {
            detail::refuse_value("what grows", to_string(growing), "tasks or samples");
        }
        return formula_on(problem)->limit({growing, fixed, fixed});
    }

    /// A copy on that problem, for many questions in a row.
    [[nodiscard]] std::unique_ptr<detail::any_formula> formula_on(const kernbound::problem& given) const {
        std::unique_ptr<detail::any_formula> copy = copy_formula_();
        copy->set_problem(given);
        return copy;
    }

    template <class Real, detail::described Formula>
    friend solver make_solver(const Formula& formula);

private:
    solver(const kernbound::problem& given, const description& about) : problem(given), about_(about) {}

    description about_;
    bool is_floor_ = false;
    std::string task_sizes_;
    std::function<std::unique_ptr<detail::any_formula>()> copy_formula_;
};

template <class Real, detail::described Formula>
solver make_solver(const Formula& formula) {
    solver made(formula.problem, formula.about);
    made.is_floor_ = detail::floor_type<Formula>;
    made.copy_formula_ = [formula] { return std::make_unique<detail::held_formula<Real, Formula>>(formula); };
    if constexpr (requires { made.task_sizes_ = formula.task_sizes(); }) {
        made.task_sizes_ = formula.task_sizes();
    }
    return made;
}

namespace detail {

/// Tasks apart that have one kernel to choose from share it all the same. What else a user's formula has them
/// share is not known.
inline sharing sharing_when_apart(const solver& bound, const kernel_family& family) {
    const bool has_no_choice = bound.is_listed && is_for_whole_ball(bound.about()) && family.members() == 1;
    return has_no_choice ? sharing::shared : sharing::apart;
}

} // namespace detail

} // namespace kernbound
