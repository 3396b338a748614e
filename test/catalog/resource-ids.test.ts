import assert from "node:assert/strict";
import fc from "fast-check";
import { formatResourceId, parseResourceId } from "../../catalog/resource-ids";
import { holds } from "./seeded";

const subscriptionId = "abcdef00-0000-0000-0000-000000000000";
const GROUP = `/subscriptions/${subscriptionId}/resourceGroups/net`;
const NETWORKS = `${GROUP}/providers/Microsoft.Network/virtualNetworks`;

describe("resource IDs", () => {
  it("reads a nested resource", () => {
    assert.deepEqual(parseResourceId(`${NETWORKS}/hub/subnets/nodes`), {
      subscriptionId,
      resourceGroup: "net",
      type: "Microsoft.Network/virtualNetworks/subnets",
      names: ["hub", "nodes"],
    });
  });

  it("reads a resource group in any case, with or without a closing slash", () => {
    assert.deepEqual(parseResourceId(`${GROUP.toUpperCase()}/`), {
      subscriptionId,
      resourceGroup: "NET",
      type: "",
      names: [],
    });
  });

  it("refuses what is not a whole ID", () => {
    const texts = [
      "",
      GROUP.slice(1),
      "/subscriptions/mine/resourceGroups/net",
      NETWORKS,
      `${NETWORKS}/hub/subnets`,
      `${NETWORKS}//subnets/a`,
      `${NETWORKS}/hub `,
    ];
    assert.deepEqual(texts.filter(parseResourceId), []);
  });

  it("reads back what it writes", () => {
    const word = fc.stringMatching(/^[\w.()-]{1,12}$/);
    holds(
      fc.property(word, fc.array(fc.tuple(word, word), { maxLength: 3 }), (resourceGroup, levels) => {
        const type = levels.length === 0 ? "" : ["Microsoft.Network", ...levels.map(([kind]) => kind)].join("/");
        const id = { subscriptionId, resourceGroup, type, names: levels.map(([, name]) => name) };
        assert.deepEqual(parseResourceId(formatResourceId(id)), id);
      }),
    );
  });
});
