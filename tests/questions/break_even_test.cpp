#include "calculator_support.hpp"
#include "random_problems.hpp"

#include <kernbound/kernbound.hpp>

namespace {

/// m = (each + common/n) / epsilon^2 if the tasks share, and alone / epsilon^2 if they do not.
struct split_cost {
    kb::problem problem;
    double common;
    double each;
    double alone;
    int* evaluations = nullptr;
    static constexpr kb::description about{
        .name = "split-cost", .source = "", .assumes = "", .scope = kb::scope::shared_or_apart};

    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        if (evaluations != nullptr) {
            ++*evaluations;
        }
        return sqrt((problem.sharing == kb::sharing::shared ? each + common / in.tasks : Real(alone)) /
                    in.samples);
    }
};

/// m = (each + common/n) / epsilon^2, whether the tasks share or not.
struct falls_apart_too : split_cost {
    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        return split_cost{{problem.family, problem.margin}, common, each, 0, evaluations}.epsilon(in);
    }
};

kb::problem one_known_kernel() {
    return {.family = kb::fixed_kernel(), .margin = 0.1};
}

} // namespace

TEST_CASE("a break-even is the first number of tasks at which the count is lower") {
    // At epsilon = 1/2, apart takes 4 * 20.1 -> 81 samples. Shared takes 80 once 4 (10 + common/n) <= 80.
    for (const double common : {3.0, 1234.0, 1e9 + 5, 1e20}) {
        const split_cost bound{one_known_kernel(), common, 10, 20.1};
        const kb::break_even_point point = kb::break_even(bound, bound, {0.5});
        CAPTURE(common);
        CHECK_THAT(point.tasks.value().to_double(), just_above(std::ceil(common / 10)));
        CHECK(point.apart_samples.required == 81);
    }
    const split_cost never{one_known_kernel(), 1, 30, 20.1};
    CHECK_FALSE(kb::break_even(never, never, {0.5}).tasks);
}

TEST_CASE("a break-even finds a win that does not last, and one that comes late") {
    // 4 (1 + 700/n) rounds up to more than 41 as far as n = 75, and to less from n = 78.
    const split_cost flat{one_known_kernel(), 0, 10.1, 0};
    const falls_apart_too falling{{one_known_kernel(), 700, 1, 0}};
    CHECK(kb::break_even(flat, falling, {0.5}).tasks == 1);
    CHECK(kb::break_even(falling, split_cost{one_known_kernel(), 0, 0, 10.1}, {0.5}).tasks == 78);
}

TEST_CASE("two counts that fall side by side have no break-even, and the search ends") {
    int evaluations = 0;
    const falls_apart_too bound{{one_known_kernel(), 1e15, 1, 0, &evaluations}};
    CHECK_FALSE(kb::break_even(bound, bound, {0.01}).tasks);
    CHECK(evaluations < 200'000);
}

TEST_CASE("a break-even between listed bounds is the first win of a plain scan") {
    random_source random(260);
    int late_wins = 0;
    for (const auto& [shared_name, apart_name] : {std::pair{"maurer-kernels", "cortes"},
                                                  {"multitask", "srebro"},
                                                  {"svm", "picking-svm"},
                                                  {"picking-svm", "one-pass"},
                                                  {"maurer-kernels", "sharp-multitask"}}) {
        const kb::problem problem{.family = kb::finite_kernels(random.whole(1e6, 1e9)),
                                  .margin = random.uniform(0.2, 0.5)};
        const kb::solver shared = kb::find_bound(frontend::bounds(), shared_name).make(problem, {});
        kb::solver apart = kb::find_bound(frontend::bounds(), apart_name).make(problem, {});
        const kb::count found = kb::break_even(shared, apart, {0.1}).tasks.value_or(1e30);
        apart.problem.sharing = kb::sharing::apart;
        const auto wins = [&](int tasks) {
            const kb::samples_query query{tasks, 0.1};
            return shared.answer(query).required.value() < apart.answer(query).required.value();
        };
        int first = 1;
        while (first < 400 && !wins(first)) {
            ++first;
        }
        CAPTURE(shared_name, apart_name);
        CHECK(std::min<kb::count>(found, 400) == first);
        late_wins += static_cast<int>(first > 2 && first < 400);
    }
    CHECK(late_wins >= 2);
}

TEST_CASE("a break-even is refused unless both bound the same thing") {
    const kb::problem problem = one_known_kernel();
    const kb::sharp_multitask gap{problem};
    CHECK_CAUSE("not-comparable", kb::break_even(kb::svm{problem}, gap, {0.1}));
    CHECK_CAUSE("not-comparable", kb::break_even(gap, kb::rademacher_hinge{problem}, {0.1}));
    CHECK_CAUSE("not-comparable", kb::break_even(kb::sharp_lifelong{problem}, kb::lifelong{problem}, {0.1}));
    CHECK_CAUSE("not-comparable",
                kb::break_even(kb::make_solver(gap), kb::make_solver(kb::floor_multitask{problem}), {0.1}));
    CHECK_CAUSE("not-covered", kb::break_even(gap, kb::cortes{problem}, {0.1}));
    CHECK(kb::break_even(gap, kb::mohri{problem}, {0.1}).tasks == 1); // a gap above the ramp loss is one too
}

TEST_CASE("the calculator finds a break-even") {
    const std::string tasks = "tasks --family convex:1000 --margin 0.1 --epsilon 0.1 --bound maurer-kernels ";
    const json found = run_json(tasks + "--beats cortes");
    const auto samples_of = [&](const std::string& bound, int less) {
        const int n = std::stoi(found["tasks"].get<std::string>()) - less;
        const json answer = run_json(joined(
            {"samples --family convex:1000 --margin 0.1 --epsilon 0.1 --tasks ", n, " --bound ", bound}));
        return std::stoi(answer["samples"].get<std::string>());
    };
    CHECK(found["shared"] == std::to_string(samples_of("maurer-kernels", 0)));
    CHECK(samples_of("maurer-kernels", 0) < samples_of("cortes --apart", 0));
    CHECK(samples_of("maurer-kernels", 1) >= samples_of("cortes --apart", 1));
    CHECK(run_json("tasks --family convex:9 --margin 0.1 --epsilon 0.1 --beats cortes")["status"] ==
          "unreachable");
    check_refusals(after(tasks), {{"--beats svm", "not-comparable svm"},
                                  {"--beats none", "out-of-range --beats"},
                                  {"--beats cortes --samples 9", "inputs-conflict --samples"},
                                  {"--beats cortes --apart", "inputs-conflict --apart"},
                                  {"--beats cortes --spread 1", "inputs-conflict --spread"}});
}
