#pragma once

#include "mapping/bibframe/builders/heading.hpp"
#include "mapping/bibframe/context.hpp"
#include "mapping/linking/linker.hpp"

namespace bibgraph::bibframe {

/// The shared node for the name in a heading, with its classes and labels; none if there is no name.
Node agent_node(Context& context, const Heading& heading, const linking::Links& links);

/// Adds the agent's bf:Contribution to `work`, in the heading's roles or the one that its tag implies.
Node add_contribution(Context& context, const Heading& heading, Node work, Node agent, bool primary);

}  // namespace bibgraph::bibframe
