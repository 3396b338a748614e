import { Platform, stackSettings } from "../components";

export = new Platform("platform", stackSettings()).outputs;
