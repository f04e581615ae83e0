#include <iostream>
#include <kernbound/study/of_models.hpp>
namespace kb = kernbound;

int main() {
    const auto study = kb::evidence_of_models({{.model = kb::read_model("examples/digits/0v6.model"),
                                                .train = kb::read_data("examples/digits/0v6.train"),
                                                .test = kb::read_data("examples/digits/0v6.test")}});
    std::cout << kb::guarantee(*study.certify({.kernels = 5}).best().risk) << '\n';
}
