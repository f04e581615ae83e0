#include <iostream>
#include <kernbound/bounds/sharp.hpp>
#include <kernbound/solve.hpp>
namespace kb = kernbound;

int main() {
    const kb::problem problem{.family = kb::sparse_combinations(5, 1000), .margin = 0.1, .delta = 0.05};
    const kb::samples_query target{.tasks = 100, .epsilon = 0.1};
    std::cout << "Theorem 3.3: " << kb::required_samples(kb::multitask{problem}, target) << '\n'
              << "sharp bound: " << kb::required_samples(kb::sharp_multitask{problem}, target) << '\n';
}
