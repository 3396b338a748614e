import { FEATURE_RETIREMENTS } from "../../../catalog/retirements";
import type { Cluster } from "../../model/cluster";
import { defineRule, faultsOfEach, unless } from "../../rule";

function runsNginx({ fields }: Cluster): boolean {
  const routing = "ingressProfile.webAppRouting";
  return (
    fields.flag(`${routing}.enabled`) === true &&
    fields.choice(`${routing}.nginx.defaultIngressControllerType`) !== "none"
  );
}

const ADD_ONS: { name: string; retires: string; isOn: (cluster: Cluster) => boolean | undefined }[] = [
  { name: "the Kubernetes dashboard", retires: "", isOn: (cluster) => cluster.hasAddOn("kubeDashboard") },
  {
    name: "HTTP application routing",
    retires: FEATURE_RETIREMENTS.httpApplicationRouting,
    isOn: (cluster) => cluster.hasAddOn("httpApplicationRouting"),
  },
  {
    name: "pod identity",
    retires: FEATURE_RETIREMENTS.podIdentity,
    isOn: ({ fields }) => fields.flag("podIdentityProfile.enabled"),
  },
  { name: "application routing's NGINX", retires: FEATURE_RETIREMENTS.appRoutingNginx, isOn: runsNginx },
  {
    name: "Open Service Mesh",
    retires: FEATURE_RETIREMENTS.openServiceMesh,
    isOn: (cluster) => cluster.hasAddOn("openServiceMesh"),
  },
];

export default defineRule({
  name: "retired-add-ons",
  summary: "No retired add-on is on.",
  reason: "It gets no security fixes, or has stopped working.",
  remedy: "Turn the add-on off, after moving to its successor.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: ["Azure.AKS.HttpAppRouting", "CKV_AZURE_246", "CKV_AZURE_8"],
  judges: ["cluster"],
  check: (cluster, { today }) =>
    faultsOfEach(ADD_ONS, ({ name, retires, isOn }) => unless(today < retires || !isOn(cluster), `${name} is retired`)),
});
