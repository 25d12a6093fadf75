/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  // `npm run dev` serves here, and Next trusts only localhost by itself.
  allowedDevOrigins: ["127.0.0.1"],
  devIndicators: false,
  poweredByHeader: false,
  images: { unoptimized: true },
  rewrites: async () => [{ source: "/api-reference", destination: "/api-reference.html" }],
  // `npm test` runs tsc; a first `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Fewer and larger scripts compress better.
  experimental: { turbopackChunking: { minChunkSize: 60_000 } },
  turbopack: { root: import.meta.dirname },
};
