"""``vocab evaluate``: the experiment of Ehara et al. (2014, section 5), with our methods added."""
