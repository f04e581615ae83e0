/// Certificates from files: models and data from LIBSVM or LIBLINEAR, scores, and error rates.
#pragma once

#include <kernbound/certificates.hpp>
#include <kernbound/files/rates.hpp>
#include <kernbound/study/of_models.hpp>
#include <kernbound/study/of_scores.hpp>
