from warmline.printing import AsJson, inert, print_json, print_result  # noqa: F401
