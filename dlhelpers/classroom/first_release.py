"""The lessons of the first release. Exercises have moved since, and its courses have not."""

# By the digest in each notebook's metadata, in the lessons' order.
_EXERCISES = {
    "7bd4e194dbc7": (  # 01_notation
        "count_layers read_diagram trace_by_hand count_parameters"
    ),
    "22847793a5fd": (  # 02_dimensions
        "parameter_shapes activation_shapes predict_shapes initialize_parameters_deep "
        "repaired_layer fraction_correct"
    ),
    "27ea012ffae0": (  # 03_forward
        "sigmoid relu linear_forward linear_activation_forward L_model_forward compute_cost "
        "activate mixed_forward"
    ),
    "1d15ea356adc": (  # 04_backward
        "relu_backward sigmoid_backward linear_backward linear_activation_backward "
        "L_model_backward numerical_gradient gradient_check"
    ),
    "c0f3ae7eb678": (  # 05_training
        "update_parameters training_step L_layer_model predict initialize_parameters_he"
    ),
    "e60a6212257d": (  # 06_depth_vs_width
        "xor_network parity_tree pattern_network counting_network sawtooth_network "
        "folding_network guaranteed_units probe_accuracy"
    ),
    "0771819c923b": (  # 07_hyperparameters
        "sort_quantities count_epochs count_combinations grid_search random_search choose_best"
    ),
    "24d862eec0b2": (  # 08_capstone
        "one_hot softmax multiclass_forward multiclass_cost multiclass_backward mini_batches "
        "train_epoch my_settings confusion_matrix standardize"
    ),
}


def taught_before(digest: str) -> list[str] | None:
    """What that lesson took for granted, or None if it is not from the first release."""
    earlier: list[str] = []
    for known, exercises in _EXERCISES.items():
        if known == digest:
            return earlier
        earlier += exercises.split()
    return None
