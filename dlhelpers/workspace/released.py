"""The exercises that each lesson has set in a released version of the course.

Notebooks outlive the lessons' sources. One that says bring_in("03_forward") goes on getting all
of these, even if some have since moved to another lesson or left the lessons.
"""

RELEASED_EXERCISES = {
    "01_notation": ("count_layers", "read_diagram", "trace_by_hand", "count_parameters"),
    "02_dimensions": (
        "parameter_shapes",
        "activation_shapes",
        "predict_shapes",
        "initialize_parameters_deep",
        "repaired_layer",
        "fraction_correct",
    ),
    "03_forward": (
        "sigmoid",
        "relu",
        "linear_forward",
        "linear_activation_forward",
        "L_model_forward",
        "compute_cost",
        "activate",
        "mixed_forward",
    ),
    "04_backward": (
        "relu_backward",
        "sigmoid_backward",
        "linear_backward",
        "linear_activation_backward",
        "L_model_backward",
        "numerical_gradient",
        "gradient_check",
    ),
    "05_training": (
        "update_parameters",
        "training_step",
        "L_layer_model",
        "predict",
        "initialize_parameters_he",
    ),
    "06_depth_vs_width": (
        "xor_network",
        "parity_tree",
        "pattern_network",
        "counting_network",
        "sawtooth_network",
        "folding_network",
        "guaranteed_units",
        "probe_accuracy",
    ),
    "07_hyperparameters": (
        "sort_quantities",
        "count_epochs",
        "count_combinations",
        "grid_search",
        "random_search",
        "choose_best",
    ),
    "08_capstone": (
        "one_hot",
        "softmax",
        "multiclass_forward",
        "multiclass_cost",
        "multiclass_backward",
        "mini_batches",
        "train_epoch",
        "my_settings",
        "confusion_matrix",
        "standardize",
    ),
}
