#include <boost/multiprecision/cpp_bin_float.hpp>
#include <iostream>
#include <kernbound/kernbound.hpp>
namespace kb = kernbound;

int main() {
    const kb::multitask bound{{.family = kb::with_pseudodimension(10), .margin = 0.1}};
    const kb::count m = kb::required_samples(bound, {.tasks = 10, .epsilon = 0.1}).value();
    std::cout << m << " samples per task\n";
    for (const kb::term& term : kb::explain(bound, {.tasks = 10, .samples = m}).terms) {
        std::cout << "  " << term.name << ": " << term.value << '\n';
    }

    using exact = boost::multiprecision::cpp_bin_float_50;
    const kb::multitask narrow{{.family = kb::with_pseudodimension(10), .margin = 5e-6}};
    std::cout << kb::required_samples<exact>(narrow, {.epsilon = 0.1}) << " at a margin of 5e-6\n";
}
