/// What must hold of every bound in the catalogue.
#include "random_problems.hpp"

#include <kernbound/catalogue/compare.hpp>

#include <set>

namespace {

/// The bound on a random problem that it covers.
kb::solver random_solver(const kb::bound_entry& entry, random_source& random) {
    std::vector<kb::detail::parameter_value> values;
    for (const kb::detail::bound_parameter& parameter : entry.parameters) {
        values.push_back(parameter.is_list ? kb::detail::parameter_value(
                                                 std::vector{random.whole(1, 9), random.whole(1, 9)})
                                           : random.uniform(1, 2));
    }
    for (int attempt = 0; attempt < 500; ++attempt) {
        kb::solver made = entry.make(random_problem(random, entry.about.needs), values);
        if (made.answer(kb::epsilon_query{1, 1}).status != kb::status::not_applicable) {
            return made;
        }
    }
    throw std::logic_error("it covers no random problem");
}

double gap_of(const kb::solver& bound, kb::count tasks, kb::count samples) {
    return bound.answer(kb::epsilon_query{tasks, samples}).value.value_or(1);
}

/// `check` returns whether its trial was informative.
template <class Check>
void for_each_bound(std::uint64_t seed, int trials, Check check) {
    for (const kb::bound_entry& entry : frontend::bounds()) {
        random_source random(seed);
        int informative = 0;
        for (int trial = 0; trial < trials && !entry.is_floor; ++trial) {
            CAPTURE(entry.about.name, trial);
            informative += static_cast<int>(check(random_solver(entry, random), random));
        }
        CAPTURE(entry.about.name);
        CHECK((entry.is_floor || informative > trials / 5));
    }
}

} // namespace

TEST_CASE("bounds fall with samples and tasks") {
    for_each_bound(1, 80, [](const kb::solver& bound, random_source& random) {
        constexpr double slack = 1 + 1e-9;
        const kb::count n =
            random.whole(bound.about().needs.rank ? 12 : 1, 1e20); // below the rank it may rise
        const kb::count m = random.whole(1, 1e25);
        const double here = gap_of(bound, n, m);
        CHECK(gap_of(bound, n, m + random.whole(1, 1e25)) <= here * slack);
        const double more_tasks = gap_of(bound, n + random.whole(1, 1e20), m);
        CHECK((bound.about().scope == kb::scope::single_task ? more_tasks * slack >= here
                                                             : more_tasks <= here * slack));
        return here < 1;
    });
}

TEST_CASE("a bound that reads the family rises as that grows") {
    for_each_bound(2, 20, [](kb::solver bound, random_source& random) {
        if (bound.about().needs.training_error) { // it has no kernel
            return true;
        }
        const kb::count size = random.whole(2, 20);
        int compared = 0;
        for (const std::string kind : {"pdim:", "convex:", "finite:"}) {
            if (kind == "finite:" &&
                compared > 0) { // a list costs so little that only a sharp bound shows it
                break;
            }
            const auto at = [&](kb::count kernels) {
                bound.problem.family = kb::parse_family(kind + kernels.to_string());
                return bound.answer(kb::epsilon_query{1e10, 1e12}).value;
            };
            if (const std::optional<double> smaller = at(size), larger = at(size + 1000); smaller && larger) {
                CHECK(*larger > *smaller);
                ++compared;
            }
        }
        return compared > 0 || !bound.about().needs.family;
    });
}

TEST_CASE("an answer meets the target, and one fewer does not") {
    for_each_bound(5, 20, [](const kb::solver& bound, random_source& random) {
        const kb::count n = random.whole(1, 1e14);
        const double target = random.uniform(0.05, 0.9);
        const kb::cell found = bound.answer(kb::samples_query{n, target});
        if (!found.required) {
            CHECK(found.limit > target);
            CHECK(gap_of(bound, n, 1e30) >= *found.limit * (1 - 1e-12));
            return false;
        }
        const kb::count m = *found.required;
        CHECK(gap_of(bound, n, m) <= target);
        if (m != 1) {
            CHECK(gap_of(bound, n, m - 1 - std::floor(1e-12 * m.to_double())) > target);
        }
        CHECK(bound.answer(kb::delta_query{n, m + m, target}).value.value() <= bound.problem.delta.log());

        const kb::count enough = bound.answer(kb::tasks_query{m, target}).required.value();
        CHECK(enough <= n);
        CHECK(gap_of(bound, enough, m) <= target * (1 + 1e-12));
        if (enough != 1) {
            CHECK(gap_of(bound, enough - 1, m) > target * (1 - 1e-12));
        }
        return true;
    });
}

TEST_CASE("delta from epsilon undoes epsilon from delta") {
    for_each_bound(9, 10, [](const kb::solver& bound, random_source& /*random*/) {
        const kb::count n = bound.about().scope == kb::scope::lifelong ? 1e10 : 100;
        const kb::count m = bound.about().scope == kb::scope::lifelong ? 1e18 : 1e12;
        const double epsilon = gap_of(bound, n, m);
        const auto log_delta_at = [&](double gap) {
            return bound.answer(kb::delta_query{n, m, gap}).value.value_or(0);
        };
        if (epsilon < 1) {
            CHECK(log_delta_at(epsilon * (1 + 1e-9)) <= bound.problem.delta.log());
            CHECK(log_delta_at(epsilon * (1 - 1e-9)) >= bound.problem.delta.log());
        }
        return epsilon < 1;
    });
}

TEST_CASE("a count in doubles is never below the one in 50 digits, and is close to it") {
    for_each_bound(11, 6, [](const kb::solver& bound, random_source& random) {
        const kb::samples_query query{random.whole(1e10, 1e14), random.spread(1e-3, 0.5)};
        const std::optional<kb::count> precise = bound.answer(query).required;
        if (precise) {
            const kb::count rough = bound.rough_samples(query).value();
            CHECK(rough >= *precise);
            CHECK(rough.to_double() <= 1 + precise->to_double() * (1 + 1e-9));
        }
        return precise.has_value();
    });
}

TEST_CASE("no listed bound is below the floor for its claim") {
    random_source random(12);
    std::set<std::string_view> judged;
    for (int trial = 0; trial < 36; ++trial) {
        kb::problem problem = random_problem(random);
        problem.family = trial % 4 == 0 ? kb::fixed_kernel() : problem.family;
        const kb::count tasks = random.whole(1, 1e5);
        const kb::count samples = random.whole(10, 1e7);
        const double epsilon = random.spread(0.01, 0.5);
        const kb::any_query query = trial % 3 == 0   ? kb::any_query(kb::samples_query{tasks, epsilon})
                                    : trial % 3 == 1 ? kb::any_query(kb::epsilon_query{tasks, samples})
                                                     : kb::tasks_query{1e12, epsilon};
        const kb::comparison table = kb::compare(problem, query, frontend::bounds());
        for (const auto* rows : {&table.rows, &table.learner_rows, &table.related_rows}) {
            for (const kb::comparison_row& row : *rows) {
                CAPTURE(trial, row.about.name);
                CHECK_FALSE(row.impossible);
                judged.insert(row.floor_name.empty() ? "" : row.about.name);
            }
        }
    }
    for (const kb::bound_entry& entry : frontend::bounds()) {
        CAPTURE(entry.about.name);
        const bool has_floor =
            !entry.about.needs.training_error &&
            (entry.about.scope != kb::scope::lifelong || entry.about.name == "sharp-lifelong");
        CHECK((entry.is_floor || !entry.is_compared || !has_floor || judged.contains(entry.about.name)));
    }
}
