"""Which words does a learner know, and which will trip them up?"""
