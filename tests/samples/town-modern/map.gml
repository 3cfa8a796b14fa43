<?xml version="1.0" encoding="UTF-8"?>
<rcr:map xmlns:rcr="urn:roborescue:map:gml" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gml="http://www.opengis.net/gml">
  <rcr:nodelist>
    <gml:Node gml:id="29"><gml:pointProperty><gml:Point><gml:coordinates>154.990,139.784</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="30"><gml:pointProperty><gml:Point><gml:coordinates>180.289,138.188</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="32"><gml:pointProperty><gml:Point><gml:coordinates>180.689,138.163</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="34"><gml:pointProperty><gml:Point><gml:coordinates>181.887,138.087</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="36"><gml:pointProperty><gml:Point><gml:coordinates>182.287,138.062</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="38"><gml:pointProperty><gml:Point><gml:coordinates>207.260,136.486</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="40"><gml:pointProperty><gml:Point><gml:coordinates>208.325,165.129</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="42"><gml:pointProperty><gml:Point><gml:coordinates>156.056,168.427</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="45"><gml:pointProperty><gml:Point><gml:coordinates>208.669,136.759</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="46"><gml:pointProperty><gml:Point><gml:coordinates>220.300,135.901</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="48"><gml:pointProperty><gml:Point><gml:coordinates>220.700,135.872</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="65"><gml:pointProperty><gml:Point><gml:coordinates>221.897,135.784</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="67"><gml:pointProperty><gml:Point><gml:coordinates>222.297,135.754</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="69"><gml:pointProperty><gml:Point><gml:coordinates>232.599,134.994</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="71"><gml:pointProperty><gml:Point><gml:coordinates>233.765,165.409</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="73"><gml:pointProperty><gml:Point><gml:coordinates>209.834,167.174</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="76"><gml:pointProperty><gml:Point><gml:coordinates>155.164,84.986</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="77"><gml:pointProperty><gml:Point><gml:coordinates>180.465,83.396</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="79"><gml:pointProperty><gml:Point><gml:coordinates>180.869,83.371</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="81"><gml:pointProperty><gml:Point><gml:coordinates>182.066,83.295</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="83"><gml:pointProperty><gml:Point><gml:coordinates>182.470,83.270</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="85"><gml:pointProperty><gml:Point><gml:coordinates>205.947,81.794</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="87"><gml:pointProperty><gml:Point><gml:coordinates>205.493,116.823</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="89"><gml:pointProperty><gml:Point><gml:coordinates>154.710,120.015</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="92"><gml:pointProperty><gml:Point><gml:coordinates>207.328,82.339</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="93"><gml:pointProperty><gml:Point><gml:coordinates>218.441,81.521</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="95"><gml:pointProperty><gml:Point><gml:coordinates>218.846,81.491</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="97"><gml:pointProperty><gml:Point><gml:coordinates>220.042,81.403</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="99"><gml:pointProperty><gml:Point><gml:coordinates>220.447,81.373</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="101"><gml:pointProperty><gml:Point><gml:coordinates>232.744,80.469</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="103"><gml:pointProperty><gml:Point><gml:coordinates>232.342,101.268</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="105"><gml:pointProperty><gml:Point><gml:coordinates>224.621,101.849</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="107"><gml:pointProperty><gml:Point><gml:coordinates>224.590,115.715</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="109"><gml:pointProperty><gml:Point><gml:coordinates>206.895,117.004</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="112"><gml:pointProperty><gml:Point><gml:coordinates>158.488,206.163</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="113"><gml:pointProperty><gml:Point><gml:coordinates>169.763,205.531</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="115"><gml:pointProperty><gml:Point><gml:coordinates>170.919,219.796</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="117"><gml:pointProperty><gml:Point><gml:coordinates>166.943,220.019</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="119"><gml:pointProperty><gml:Point><gml:coordinates>166.544,220.041</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="121"><gml:pointProperty><gml:Point><gml:coordinates>165.345,220.109</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="123"><gml:pointProperty><gml:Point><gml:coordinates>164.946,220.131</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="125"><gml:pointProperty><gml:Point><gml:coordinates>159.645,220.428</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="128"><gml:pointProperty><gml:Point><gml:coordinates>171.322,207.499</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="129"><gml:pointProperty><gml:Point><gml:coordinates>181.138,206.905</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="131"><gml:pointProperty><gml:Point><gml:coordinates>182.130,219.055</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="133"><gml:pointProperty><gml:Point><gml:coordinates>178.937,219.248</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="135"><gml:pointProperty><gml:Point><gml:coordinates>178.537,219.272</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="137"><gml:pointProperty><gml:Point><gml:coordinates>177.340,219.345</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="139"><gml:pointProperty><gml:Point><gml:coordinates>176.940,219.369</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="141"><gml:pointProperty><gml:Point><gml:coordinates>172.313,219.648</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="144"><gml:pointProperty><gml:Point><gml:coordinates>147.477,138.415</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="145"><gml:pointProperty><gml:Point><gml:coordinates>153.362,138.078</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="147"><gml:pointProperty><gml:Point><gml:coordinates>154.962,178.533</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="149"><gml:pointProperty><gml:Point><gml:coordinates>142.971,179.007</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="151"><gml:pointProperty><gml:Point><gml:coordinates>141.372,138.552</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="154"><gml:pointProperty><gml:Point><gml:coordinates>238.911,173.010</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="155"><gml:pointProperty><gml:Point><gml:coordinates>235.919,173.207</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="157"><gml:pointProperty><gml:Point><gml:coordinates>234.378,132.729</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="159"><gml:pointProperty><gml:Point><gml:coordinates>240.373,132.493</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="161"><gml:pointProperty><gml:Point><gml:coordinates>241.974,172.976</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="164"><gml:pointProperty><gml:Point><gml:coordinates>180.256,136.537</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="165"><gml:pointProperty><gml:Point><gml:coordinates>182.254,136.414</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="169"><gml:pointProperty><gml:Point><gml:coordinates>220.257,133.784</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="170"><gml:pointProperty><gml:Point><gml:coordinates>222.254,133.641</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="174"><gml:pointProperty><gml:Point><gml:coordinates>153.194,126.068</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="175"><gml:pointProperty><gml:Point><gml:coordinates>141.195,125.955</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="177"><gml:pointProperty><gml:Point><gml:coordinates>141.600,82.975</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="179"><gml:pointProperty><gml:Point><gml:coordinates>147.796,83.420</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="181"><gml:pointProperty><gml:Point><gml:coordinates>153.599,83.088</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="184"><gml:pointProperty><gml:Point><gml:coordinates>234.593,77.740</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="185"><gml:pointProperty><gml:Point><gml:coordinates>240.593,77.797</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="187"><gml:pointProperty><gml:Point><gml:coordinates>240.188,120.794</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="189"><gml:pointProperty><gml:Point><gml:coordinates>236.713,120.523</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="191"><gml:pointProperty><gml:Point><gml:coordinates>234.188,120.709</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="194"><gml:pointProperty><gml:Point><gml:coordinates>182.529,81.422</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="196"><gml:pointProperty><gml:Point><gml:coordinates>180.525,81.545</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="199"><gml:pointProperty><gml:Point><gml:coordinates>220.530,78.797</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="201"><gml:pointProperty><gml:Point><gml:coordinates>218.525,78.939</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="203"><gml:pointProperty><gml:Point><gml:coordinates>219.952,78.840</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="206"><gml:pointProperty><gml:Point><gml:coordinates>152.145,222.428</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="207"><gml:pointProperty><gml:Point><gml:coordinates>146.129,223.005</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="209"><gml:pointProperty><gml:Point><gml:coordinates>143.393,186.416</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="211"><gml:pointProperty><gml:Point><gml:coordinates>155.420,185.516</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="213"><gml:pointProperty><gml:Point><gml:coordinates>158.096,222.109</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="216"><gml:pointProperty><gml:Point><gml:coordinates>245.093,216.271</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="217"><gml:pointProperty><gml:Point><gml:coordinates>239.110,216.719</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="219"><gml:pointProperty><gml:Point><gml:coordinates>236.378,180.191</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="221"><gml:pointProperty><gml:Point><gml:coordinates>242.361,179.744</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="224"><gml:pointProperty><gml:Point><gml:coordinates>165.083,221.736</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="226"><gml:pointProperty><gml:Point><gml:coordinates>167.080,221.625</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="228"><gml:pointProperty><gml:Point><gml:coordinates>165.415,221.718</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="231"><gml:pointProperty><gml:Point><gml:coordinates>177.083,221.039</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="233"><gml:pointProperty><gml:Point><gml:coordinates>179.079,220.911</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="236"><gml:pointProperty><gml:Point><gml:coordinates>180.181,75.555</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="239"><gml:pointProperty><gml:Point><gml:coordinates>153.623,80.479</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="241"><gml:pointProperty><gml:Point><gml:coordinates>153.256,77.099</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="244"><gml:pointProperty><gml:Point><gml:coordinates>182.623,78.509</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="246"><gml:pointProperty><gml:Point><gml:coordinates>182.031,75.441</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="248"><gml:pointProperty><gml:Point><gml:coordinates>218.113,72.953</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="252"><gml:pointProperty><gml:Point><gml:coordinates>234.144,71.757</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="254"><gml:pointProperty><gml:Point><gml:coordinates>220.623,75.888</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="256"><gml:pointProperty><gml:Point><gml:coordinates>220.082,72.813</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="259"><gml:pointProperty><gml:Point><gml:coordinates>153.881,138.048</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="262"><gml:pointProperty><gml:Point><gml:coordinates>179.655,124.551</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="265"><gml:pointProperty><gml:Point><gml:coordinates>182.134,130.457</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="266"><gml:pointProperty><gml:Point><gml:coordinates>181.425,124.443</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="268"><gml:pointProperty><gml:Point><gml:coordinates>219.429,121.813</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="274"><gml:pointProperty><gml:Point><gml:coordinates>222.134,127.689</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="276"><gml:pointProperty><gml:Point><gml:coordinates>221.353,121.676</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="278"><gml:pointProperty><gml:Point><gml:coordinates>233.477,120.763</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="285"><gml:pointProperty><gml:Point><gml:coordinates>165.083,221.737</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="286"><gml:pointProperty><gml:Point><gml:coordinates>165.296,225.731</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="288"><gml:pointProperty><gml:Point><gml:coordinates>158.309,226.104</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="290"><gml:pointProperty><gml:Point><gml:coordinates>158.235,223.978</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="295"><gml:pointProperty><gml:Point><gml:coordinates>177.317,225.032</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="297"><gml:pointProperty><gml:Point><gml:coordinates>167.314,225.618</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="299"><gml:pointProperty><gml:Point><gml:coordinates>167.248,223.592</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="304"><gml:pointProperty><gml:Point><gml:coordinates>239.389,220.708</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="306"><gml:pointProperty><gml:Point><gml:coordinates>179.358,224.902</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="312"><gml:pointProperty><gml:Point><gml:coordinates>143.125,182.843</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="315"><gml:pointProperty><gml:Point><gml:coordinates>152.329,226.424</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="317"><gml:pointProperty><gml:Point><gml:coordinates>146.361,224.895</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="320"><gml:pointProperty><gml:Point><gml:coordinates>219.843,121.783</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="324"><gml:pointProperty><gml:Point><gml:coordinates>220.530,78.796</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="328"><gml:pointProperty><gml:Point><gml:coordinates>166.369,225.674</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="332"><gml:pointProperty><gml:Point><gml:coordinates>237.431,71.541</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="334"><gml:pointProperty><gml:Point><gml:coordinates>240.592,74.502</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="337"><gml:pointProperty><gml:Point><gml:coordinates>245.192,217.590</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="339"><gml:pointProperty><gml:Point><gml:coordinates>245.201,218.313</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="341"><gml:pointProperty><gml:Point><gml:coordinates>242.420,220.477</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="346"><gml:pointProperty><gml:Point><gml:coordinates>141.139,132.662</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="348"><gml:pointProperty><gml:Point><gml:coordinates>141.134,132.368</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="351"><gml:pointProperty><gml:Point><gml:coordinates>141.682,80.339</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="353"><gml:pointProperty><gml:Point><gml:coordinates>147.451,77.431</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
    <gml:Node gml:id="356"><gml:pointProperty><gml:Point><gml:coordinates>181.308,124.450</gml:coordinates></gml:Point></gml:pointProperty></gml:Node>
  </rcr:nodelist>
  <rcr:edgelist>
    <gml:Edge gml:id="31"><gml:directedNode orientation="-" xlink:href="#29"/><gml:directedNode orientation="+" xlink:href="#30"/></gml:Edge>
    <gml:Edge gml:id="33"><gml:directedNode orientation="-" xlink:href="#30"/><gml:directedNode orientation="+" xlink:href="#32"/></gml:Edge>
    <gml:Edge gml:id="35"><gml:directedNode orientation="-" xlink:href="#32"/><gml:directedNode orientation="+" xlink:href="#34"/></gml:Edge>
    <gml:Edge gml:id="37"><gml:directedNode orientation="-" xlink:href="#34"/><gml:directedNode orientation="+" xlink:href="#36"/></gml:Edge>
    <gml:Edge gml:id="39"><gml:directedNode orientation="-" xlink:href="#36"/><gml:directedNode orientation="+" xlink:href="#38"/></gml:Edge>
    <gml:Edge gml:id="41"><gml:directedNode orientation="-" xlink:href="#38"/><gml:directedNode orientation="+" xlink:href="#40"/></gml:Edge>
    <gml:Edge gml:id="43"><gml:directedNode orientation="-" xlink:href="#40"/><gml:directedNode orientation="+" xlink:href="#42"/></gml:Edge>
    <gml:Edge gml:id="44"><gml:directedNode orientation="-" xlink:href="#29"/><gml:directedNode orientation="+" xlink:href="#42"/></gml:Edge>
    <gml:Edge gml:id="47"><gml:directedNode orientation="-" xlink:href="#45"/><gml:directedNode orientation="+" xlink:href="#46"/></gml:Edge>
    <gml:Edge gml:id="64"><gml:directedNode orientation="-" xlink:href="#46"/><gml:directedNode orientation="+" xlink:href="#48"/></gml:Edge>
    <gml:Edge gml:id="66"><gml:directedNode orientation="-" xlink:href="#48"/><gml:directedNode orientation="+" xlink:href="#65"/></gml:Edge>
    <gml:Edge gml:id="68"><gml:directedNode orientation="-" xlink:href="#65"/><gml:directedNode orientation="+" xlink:href="#67"/></gml:Edge>
    <gml:Edge gml:id="70"><gml:directedNode orientation="-" xlink:href="#67"/><gml:directedNode orientation="+" xlink:href="#69"/></gml:Edge>
    <gml:Edge gml:id="72"><gml:directedNode orientation="-" xlink:href="#69"/><gml:directedNode orientation="+" xlink:href="#71"/></gml:Edge>
    <gml:Edge gml:id="74"><gml:directedNode orientation="-" xlink:href="#71"/><gml:directedNode orientation="+" xlink:href="#73"/></gml:Edge>
    <gml:Edge gml:id="75"><gml:directedNode orientation="-" xlink:href="#45"/><gml:directedNode orientation="+" xlink:href="#73"/></gml:Edge>
    <gml:Edge gml:id="78"><gml:directedNode orientation="-" xlink:href="#76"/><gml:directedNode orientation="+" xlink:href="#77"/></gml:Edge>
    <gml:Edge gml:id="80"><gml:directedNode orientation="-" xlink:href="#77"/><gml:directedNode orientation="+" xlink:href="#79"/></gml:Edge>
    <gml:Edge gml:id="82"><gml:directedNode orientation="-" xlink:href="#79"/><gml:directedNode orientation="+" xlink:href="#81"/></gml:Edge>
    <gml:Edge gml:id="84"><gml:directedNode orientation="-" xlink:href="#81"/><gml:directedNode orientation="+" xlink:href="#83"/></gml:Edge>
    <gml:Edge gml:id="86"><gml:directedNode orientation="-" xlink:href="#83"/><gml:directedNode orientation="+" xlink:href="#85"/></gml:Edge>
    <gml:Edge gml:id="88"><gml:directedNode orientation="-" xlink:href="#85"/><gml:directedNode orientation="+" xlink:href="#87"/></gml:Edge>
    <gml:Edge gml:id="90"><gml:directedNode orientation="-" xlink:href="#87"/><gml:directedNode orientation="+" xlink:href="#89"/></gml:Edge>
    <gml:Edge gml:id="91"><gml:directedNode orientation="-" xlink:href="#76"/><gml:directedNode orientation="+" xlink:href="#89"/></gml:Edge>
    <gml:Edge gml:id="94"><gml:directedNode orientation="-" xlink:href="#92"/><gml:directedNode orientation="+" xlink:href="#93"/></gml:Edge>
    <gml:Edge gml:id="96"><gml:directedNode orientation="-" xlink:href="#93"/><gml:directedNode orientation="+" xlink:href="#95"/></gml:Edge>
    <gml:Edge gml:id="98"><gml:directedNode orientation="-" xlink:href="#95"/><gml:directedNode orientation="+" xlink:href="#97"/></gml:Edge>
    <gml:Edge gml:id="100"><gml:directedNode orientation="-" xlink:href="#97"/><gml:directedNode orientation="+" xlink:href="#99"/></gml:Edge>
    <gml:Edge gml:id="102"><gml:directedNode orientation="-" xlink:href="#99"/><gml:directedNode orientation="+" xlink:href="#101"/></gml:Edge>
    <gml:Edge gml:id="104"><gml:directedNode orientation="-" xlink:href="#101"/><gml:directedNode orientation="+" xlink:href="#103"/></gml:Edge>
    <gml:Edge gml:id="106"><gml:directedNode orientation="-" xlink:href="#103"/><gml:directedNode orientation="+" xlink:href="#105"/></gml:Edge>
    <gml:Edge gml:id="108"><gml:directedNode orientation="-" xlink:href="#105"/><gml:directedNode orientation="+" xlink:href="#107"/></gml:Edge>
    <gml:Edge gml:id="110"><gml:directedNode orientation="-" xlink:href="#107"/><gml:directedNode orientation="+" xlink:href="#109"/></gml:Edge>
    <gml:Edge gml:id="111"><gml:directedNode orientation="-" xlink:href="#92"/><gml:directedNode orientation="+" xlink:href="#109"/></gml:Edge>
    <gml:Edge gml:id="114"><gml:directedNode orientation="-" xlink:href="#112"/><gml:directedNode orientation="+" xlink:href="#113"/></gml:Edge>
    <gml:Edge gml:id="116"><gml:directedNode orientation="-" xlink:href="#113"/><gml:directedNode orientation="+" xlink:href="#115"/></gml:Edge>
    <gml:Edge gml:id="118"><gml:directedNode orientation="-" xlink:href="#115"/><gml:directedNode orientation="+" xlink:href="#117"/></gml:Edge>
    <gml:Edge gml:id="120"><gml:directedNode orientation="-" xlink:href="#117"/><gml:directedNode orientation="+" xlink:href="#119"/></gml:Edge>
    <gml:Edge gml:id="122"><gml:directedNode orientation="-" xlink:href="#119"/><gml:directedNode orientation="+" xlink:href="#121"/></gml:Edge>
    <gml:Edge gml:id="124"><gml:directedNode orientation="-" xlink:href="#121"/><gml:directedNode orientation="+" xlink:href="#123"/></gml:Edge>
    <gml:Edge gml:id="126"><gml:directedNode orientation="-" xlink:href="#123"/><gml:directedNode orientation="+" xlink:href="#125"/></gml:Edge>
    <gml:Edge gml:id="127"><gml:directedNode orientation="-" xlink:href="#112"/><gml:directedNode orientation="+" xlink:href="#125"/></gml:Edge>
    <gml:Edge gml:id="130"><gml:directedNode orientation="-" xlink:href="#128"/><gml:directedNode orientation="+" xlink:href="#129"/></gml:Edge>
    <gml:Edge gml:id="132"><gml:directedNode orientation="-" xlink:href="#129"/><gml:directedNode orientation="+" xlink:href="#131"/></gml:Edge>
    <gml:Edge gml:id="134"><gml:directedNode orientation="-" xlink:href="#131"/><gml:directedNode orientation="+" xlink:href="#133"/></gml:Edge>
    <gml:Edge gml:id="136"><gml:directedNode orientation="-" xlink:href="#133"/><gml:directedNode orientation="+" xlink:href="#135"/></gml:Edge>
    <gml:Edge gml:id="138"><gml:directedNode orientation="-" xlink:href="#135"/><gml:directedNode orientation="+" xlink:href="#137"/></gml:Edge>
    <gml:Edge gml:id="140"><gml:directedNode orientation="-" xlink:href="#137"/><gml:directedNode orientation="+" xlink:href="#139"/></gml:Edge>
    <gml:Edge gml:id="142"><gml:directedNode orientation="-" xlink:href="#139"/><gml:directedNode orientation="+" xlink:href="#141"/></gml:Edge>
    <gml:Edge gml:id="143"><gml:directedNode orientation="-" xlink:href="#128"/><gml:directedNode orientation="+" xlink:href="#141"/></gml:Edge>
    <gml:Edge gml:id="146"><gml:directedNode orientation="-" xlink:href="#144"/><gml:directedNode orientation="+" xlink:href="#145"/></gml:Edge>
    <gml:Edge gml:id="148"><gml:directedNode orientation="-" xlink:href="#145"/><gml:directedNode orientation="+" xlink:href="#147"/></gml:Edge>
    <gml:Edge gml:id="150"><gml:directedNode orientation="-" xlink:href="#147"/><gml:directedNode orientation="+" xlink:href="#149"/></gml:Edge>
    <gml:Edge gml:id="152"><gml:directedNode orientation="-" xlink:href="#149"/><gml:directedNode orientation="+" xlink:href="#151"/></gml:Edge>
    <gml:Edge gml:id="153"><gml:directedNode orientation="-" xlink:href="#144"/><gml:directedNode orientation="+" xlink:href="#151"/></gml:Edge>
    <gml:Edge gml:id="156"><gml:directedNode orientation="-" xlink:href="#154"/><gml:directedNode orientation="+" xlink:href="#155"/></gml:Edge>
    <gml:Edge gml:id="158"><gml:directedNode orientation="-" xlink:href="#155"/><gml:directedNode orientation="+" xlink:href="#157"/></gml:Edge>
    <gml:Edge gml:id="160"><gml:directedNode orientation="-" xlink:href="#157"/><gml:directedNode orientation="+" xlink:href="#159"/></gml:Edge>
    <gml:Edge gml:id="162"><gml:directedNode orientation="-" xlink:href="#159"/><gml:directedNode orientation="+" xlink:href="#161"/></gml:Edge>
    <gml:Edge gml:id="163"><gml:directedNode orientation="-" xlink:href="#154"/><gml:directedNode orientation="+" xlink:href="#161"/></gml:Edge>
    <gml:Edge gml:id="166"><gml:directedNode orientation="-" xlink:href="#164"/><gml:directedNode orientation="+" xlink:href="#165"/></gml:Edge>
    <gml:Edge gml:id="167"><gml:directedNode orientation="-" xlink:href="#36"/><gml:directedNode orientation="+" xlink:href="#165"/></gml:Edge>
    <gml:Edge gml:id="168"><gml:directedNode orientation="-" xlink:href="#30"/><gml:directedNode orientation="+" xlink:href="#164"/></gml:Edge>
    <gml:Edge gml:id="171"><gml:directedNode orientation="-" xlink:href="#169"/><gml:directedNode orientation="+" xlink:href="#170"/></gml:Edge>
    <gml:Edge gml:id="172"><gml:directedNode orientation="-" xlink:href="#67"/><gml:directedNode orientation="+" xlink:href="#170"/></gml:Edge>
    <gml:Edge gml:id="173"><gml:directedNode orientation="-" xlink:href="#46"/><gml:directedNode orientation="+" xlink:href="#169"/></gml:Edge>
    <gml:Edge gml:id="176"><gml:directedNode orientation="-" xlink:href="#174"/><gml:directedNode orientation="+" xlink:href="#175"/></gml:Edge>
    <gml:Edge gml:id="178"><gml:directedNode orientation="-" xlink:href="#175"/><gml:directedNode orientation="+" xlink:href="#177"/></gml:Edge>
    <gml:Edge gml:id="180"><gml:directedNode orientation="-" xlink:href="#177"/><gml:directedNode orientation="+" xlink:href="#179"/></gml:Edge>
    <gml:Edge gml:id="182"><gml:directedNode orientation="-" xlink:href="#179"/><gml:directedNode orientation="+" xlink:href="#181"/></gml:Edge>
    <gml:Edge gml:id="183"><gml:directedNode orientation="-" xlink:href="#174"/><gml:directedNode orientation="+" xlink:href="#181"/></gml:Edge>
    <gml:Edge gml:id="186"><gml:directedNode orientation="-" xlink:href="#184"/><gml:directedNode orientation="+" xlink:href="#185"/></gml:Edge>
    <gml:Edge gml:id="188"><gml:directedNode orientation="-" xlink:href="#185"/><gml:directedNode orientation="+" xlink:href="#187"/></gml:Edge>
    <gml:Edge gml:id="190"><gml:directedNode orientation="-" xlink:href="#187"/><gml:directedNode orientation="+" xlink:href="#189"/></gml:Edge>
    <gml:Edge gml:id="192"><gml:directedNode orientation="-" xlink:href="#189"/><gml:directedNode orientation="+" xlink:href="#191"/></gml:Edge>
    <gml:Edge gml:id="193"><gml:directedNode orientation="-" xlink:href="#184"/><gml:directedNode orientation="+" xlink:href="#191"/></gml:Edge>
    <gml:Edge gml:id="195"><gml:directedNode orientation="-" xlink:href="#83"/><gml:directedNode orientation="+" xlink:href="#194"/></gml:Edge>
    <gml:Edge gml:id="197"><gml:directedNode orientation="-" xlink:href="#77"/><gml:directedNode orientation="+" xlink:href="#196"/></gml:Edge>
    <gml:Edge gml:id="198"><gml:directedNode orientation="-" xlink:href="#194"/><gml:directedNode orientation="+" xlink:href="#196"/></gml:Edge>
    <gml:Edge gml:id="200"><gml:directedNode orientation="-" xlink:href="#99"/><gml:directedNode orientation="+" xlink:href="#199"/></gml:Edge>
    <gml:Edge gml:id="202"><gml:directedNode orientation="-" xlink:href="#93"/><gml:directedNode orientation="+" xlink:href="#201"/></gml:Edge>
    <gml:Edge gml:id="204"><gml:directedNode orientation="-" xlink:href="#201"/><gml:directedNode orientation="+" xlink:href="#203"/></gml:Edge>
    <gml:Edge gml:id="205"><gml:directedNode orientation="-" xlink:href="#199"/><gml:directedNode orientation="+" xlink:href="#203"/></gml:Edge>
    <gml:Edge gml:id="208"><gml:directedNode orientation="-" xlink:href="#206"/><gml:directedNode orientation="+" xlink:href="#207"/></gml:Edge>
    <gml:Edge gml:id="210"><gml:directedNode orientation="-" xlink:href="#207"/><gml:directedNode orientation="+" xlink:href="#209"/></gml:Edge>
    <gml:Edge gml:id="212"><gml:directedNode orientation="-" xlink:href="#209"/><gml:directedNode orientation="+" xlink:href="#211"/></gml:Edge>
    <gml:Edge gml:id="214"><gml:directedNode orientation="-" xlink:href="#211"/><gml:directedNode orientation="+" xlink:href="#213"/></gml:Edge>
    <gml:Edge gml:id="215"><gml:directedNode orientation="-" xlink:href="#206"/><gml:directedNode orientation="+" xlink:href="#213"/></gml:Edge>
    <gml:Edge gml:id="218"><gml:directedNode orientation="-" xlink:href="#216"/><gml:directedNode orientation="+" xlink:href="#217"/></gml:Edge>
    <gml:Edge gml:id="220"><gml:directedNode orientation="-" xlink:href="#217"/><gml:directedNode orientation="+" xlink:href="#219"/></gml:Edge>
    <gml:Edge gml:id="222"><gml:directedNode orientation="-" xlink:href="#219"/><gml:directedNode orientation="+" xlink:href="#221"/></gml:Edge>
    <gml:Edge gml:id="223"><gml:directedNode orientation="-" xlink:href="#216"/><gml:directedNode orientation="+" xlink:href="#221"/></gml:Edge>
    <gml:Edge gml:id="225"><gml:directedNode orientation="-" xlink:href="#123"/><gml:directedNode orientation="+" xlink:href="#224"/></gml:Edge>
    <gml:Edge gml:id="227"><gml:directedNode orientation="-" xlink:href="#117"/><gml:directedNode orientation="+" xlink:href="#226"/></gml:Edge>
    <gml:Edge gml:id="229"><gml:directedNode orientation="-" xlink:href="#226"/><gml:directedNode orientation="+" xlink:href="#228"/></gml:Edge>
    <gml:Edge gml:id="230"><gml:directedNode orientation="-" xlink:href="#224"/><gml:directedNode orientation="+" xlink:href="#228"/></gml:Edge>
    <gml:Edge gml:id="232"><gml:directedNode orientation="-" xlink:href="#139"/><gml:directedNode orientation="+" xlink:href="#231"/></gml:Edge>
    <gml:Edge gml:id="234"><gml:directedNode orientation="-" xlink:href="#133"/><gml:directedNode orientation="+" xlink:href="#233"/></gml:Edge>
    <gml:Edge gml:id="235"><gml:directedNode orientation="-" xlink:href="#231"/><gml:directedNode orientation="+" xlink:href="#233"/></gml:Edge>
    <gml:Edge gml:id="237"><gml:directedNode orientation="-" xlink:href="#196"/><gml:directedNode orientation="+" xlink:href="#236"/></gml:Edge>
    <gml:Edge gml:id="238"><gml:directedNode orientation="-" xlink:href="#181"/><gml:directedNode orientation="+" xlink:href="#196"/></gml:Edge>
    <gml:Edge gml:id="240"><gml:directedNode orientation="-" xlink:href="#181"/><gml:directedNode orientation="+" xlink:href="#239"/></gml:Edge>
    <gml:Edge gml:id="242"><gml:directedNode orientation="-" xlink:href="#239"/><gml:directedNode orientation="+" xlink:href="#241"/></gml:Edge>
    <gml:Edge gml:id="243"><gml:directedNode orientation="-" xlink:href="#236"/><gml:directedNode orientation="+" xlink:href="#241"/></gml:Edge>
    <gml:Edge gml:id="245"><gml:directedNode orientation="-" xlink:href="#194"/><gml:directedNode orientation="+" xlink:href="#244"/></gml:Edge>
    <gml:Edge gml:id="247"><gml:directedNode orientation="-" xlink:href="#244"/><gml:directedNode orientation="+" xlink:href="#246"/></gml:Edge>
    <gml:Edge gml:id="249"><gml:directedNode orientation="-" xlink:href="#246"/><gml:directedNode orientation="+" xlink:href="#248"/></gml:Edge>
    <gml:Edge gml:id="250"><gml:directedNode orientation="-" xlink:href="#201"/><gml:directedNode orientation="+" xlink:href="#248"/></gml:Edge>
    <gml:Edge gml:id="251"><gml:directedNode orientation="-" xlink:href="#194"/><gml:directedNode orientation="+" xlink:href="#201"/></gml:Edge>
    <gml:Edge gml:id="253"><gml:directedNode orientation="-" xlink:href="#184"/><gml:directedNode orientation="+" xlink:href="#252"/></gml:Edge>
    <gml:Edge gml:id="255"><gml:directedNode orientation="-" xlink:href="#184"/><gml:directedNode orientation="+" xlink:href="#254"/></gml:Edge>
    <gml:Edge gml:id="257"><gml:directedNode orientation="-" xlink:href="#254"/><gml:directedNode orientation="+" xlink:href="#256"/></gml:Edge>
    <gml:Edge gml:id="258"><gml:directedNode orientation="-" xlink:href="#252"/><gml:directedNode orientation="+" xlink:href="#256"/></gml:Edge>
    <gml:Edge gml:id="260"><gml:directedNode orientation="-" xlink:href="#164"/><gml:directedNode orientation="+" xlink:href="#259"/></gml:Edge>
    <gml:Edge gml:id="261"><gml:directedNode orientation="-" xlink:href="#174"/><gml:directedNode orientation="+" xlink:href="#259"/></gml:Edge>
    <gml:Edge gml:id="263"><gml:directedNode orientation="-" xlink:href="#174"/><gml:directedNode orientation="+" xlink:href="#262"/></gml:Edge>
    <gml:Edge gml:id="264"><gml:directedNode orientation="-" xlink:href="#164"/><gml:directedNode orientation="+" xlink:href="#262"/></gml:Edge>
    <gml:Edge gml:id="267"><gml:directedNode orientation="-" xlink:href="#265"/><gml:directedNode orientation="+" xlink:href="#266"/></gml:Edge>
    <gml:Edge gml:id="269"><gml:directedNode orientation="-" xlink:href="#266"/><gml:directedNode orientation="+" xlink:href="#268"/></gml:Edge>
    <gml:Edge gml:id="270"><gml:directedNode orientation="-" xlink:href="#169"/><gml:directedNode orientation="+" xlink:href="#268"/></gml:Edge>
    <gml:Edge gml:id="271"><gml:directedNode orientation="-" xlink:href="#165"/><gml:directedNode orientation="+" xlink:href="#169"/></gml:Edge>
    <gml:Edge gml:id="272"><gml:directedNode orientation="-" xlink:href="#165"/><gml:directedNode orientation="+" xlink:href="#265"/></gml:Edge>
    <gml:Edge gml:id="273"><gml:directedNode orientation="-" xlink:href="#157"/><gml:directedNode orientation="+" xlink:href="#170"/></gml:Edge>
    <gml:Edge gml:id="275"><gml:directedNode orientation="-" xlink:href="#170"/><gml:directedNode orientation="+" xlink:href="#274"/></gml:Edge>
    <gml:Edge gml:id="277"><gml:directedNode orientation="-" xlink:href="#274"/><gml:directedNode orientation="+" xlink:href="#276"/></gml:Edge>
    <gml:Edge gml:id="279"><gml:directedNode orientation="-" xlink:href="#276"/><gml:directedNode orientation="+" xlink:href="#278"/></gml:Edge>
    <gml:Edge gml:id="280"><gml:directedNode orientation="-" xlink:href="#157"/><gml:directedNode orientation="+" xlink:href="#278"/></gml:Edge>
    <gml:Edge gml:id="281"><gml:directedNode orientation="-" xlink:href="#211"/><gml:directedNode orientation="+" xlink:href="#219"/></gml:Edge>
    <gml:Edge gml:id="282"><gml:directedNode orientation="-" xlink:href="#147"/><gml:directedNode orientation="+" xlink:href="#211"/></gml:Edge>
    <gml:Edge gml:id="283"><gml:directedNode orientation="-" xlink:href="#147"/><gml:directedNode orientation="+" xlink:href="#155"/></gml:Edge>
    <gml:Edge gml:id="284"><gml:directedNode orientation="-" xlink:href="#155"/><gml:directedNode orientation="+" xlink:href="#219"/></gml:Edge>
    <gml:Edge gml:id="287"><gml:directedNode orientation="-" xlink:href="#285"/><gml:directedNode orientation="+" xlink:href="#286"/></gml:Edge>
    <gml:Edge gml:id="289"><gml:directedNode orientation="-" xlink:href="#286"/><gml:directedNode orientation="+" xlink:href="#288"/></gml:Edge>
    <gml:Edge gml:id="291"><gml:directedNode orientation="-" xlink:href="#288"/><gml:directedNode orientation="+" xlink:href="#290"/></gml:Edge>
    <gml:Edge gml:id="292"><gml:directedNode orientation="-" xlink:href="#213"/><gml:directedNode orientation="+" xlink:href="#290"/></gml:Edge>
    <gml:Edge gml:id="293"><gml:directedNode orientation="-" xlink:href="#213"/><gml:directedNode orientation="+" xlink:href="#224"/></gml:Edge>
    <gml:Edge gml:id="294"><gml:directedNode orientation="-" xlink:href="#228"/><gml:directedNode orientation="+" xlink:href="#285"/></gml:Edge>
    <gml:Edge gml:id="296"><gml:directedNode orientation="-" xlink:href="#231"/><gml:directedNode orientation="+" xlink:href="#295"/></gml:Edge>
    <gml:Edge gml:id="298"><gml:directedNode orientation="-" xlink:href="#295"/><gml:directedNode orientation="+" xlink:href="#297"/></gml:Edge>
    <gml:Edge gml:id="300"><gml:directedNode orientation="-" xlink:href="#297"/><gml:directedNode orientation="+" xlink:href="#299"/></gml:Edge>
    <gml:Edge gml:id="301"><gml:directedNode orientation="-" xlink:href="#226"/><gml:directedNode orientation="+" xlink:href="#299"/></gml:Edge>
    <gml:Edge gml:id="302"><gml:directedNode orientation="-" xlink:href="#226"/><gml:directedNode orientation="+" xlink:href="#231"/></gml:Edge>
    <gml:Edge gml:id="303"><gml:directedNode orientation="-" xlink:href="#217"/><gml:directedNode orientation="+" xlink:href="#233"/></gml:Edge>
    <gml:Edge gml:id="305"><gml:directedNode orientation="-" xlink:href="#217"/><gml:directedNode orientation="+" xlink:href="#304"/></gml:Edge>
    <gml:Edge gml:id="307"><gml:directedNode orientation="-" xlink:href="#304"/><gml:directedNode orientation="+" xlink:href="#306"/></gml:Edge>
    <gml:Edge gml:id="308"><gml:directedNode orientation="-" xlink:href="#233"/><gml:directedNode orientation="+" xlink:href="#306"/></gml:Edge>
    <gml:Edge gml:id="309"><gml:directedNode orientation="-" xlink:href="#236"/><gml:directedNode orientation="+" xlink:href="#246"/></gml:Edge>
    <gml:Edge gml:id="310"><gml:directedNode orientation="-" xlink:href="#191"/><gml:directedNode orientation="+" xlink:href="#278"/></gml:Edge>
    <gml:Edge gml:id="311"><gml:directedNode orientation="-" xlink:href="#159"/><gml:directedNode orientation="+" xlink:href="#187"/></gml:Edge>
    <gml:Edge gml:id="313"><gml:directedNode orientation="-" xlink:href="#209"/><gml:directedNode orientation="+" xlink:href="#312"/></gml:Edge>
    <gml:Edge gml:id="314"><gml:directedNode orientation="-" xlink:href="#149"/><gml:directedNode orientation="+" xlink:href="#312"/></gml:Edge>
    <gml:Edge gml:id="316"><gml:directedNode orientation="-" xlink:href="#288"/><gml:directedNode orientation="+" xlink:href="#315"/></gml:Edge>
    <gml:Edge gml:id="318"><gml:directedNode orientation="-" xlink:href="#315"/><gml:directedNode orientation="+" xlink:href="#317"/></gml:Edge>
    <gml:Edge gml:id="319"><gml:directedNode orientation="-" xlink:href="#207"/><gml:directedNode orientation="+" xlink:href="#317"/></gml:Edge>
    <gml:Edge gml:id="321"><gml:directedNode orientation="-" xlink:href="#268"/><gml:directedNode orientation="+" xlink:href="#320"/></gml:Edge>
    <gml:Edge gml:id="322"><gml:directedNode orientation="-" xlink:href="#276"/><gml:directedNode orientation="+" xlink:href="#320"/></gml:Edge>
    <gml:Edge gml:id="323"><gml:directedNode orientation="-" xlink:href="#184"/><gml:directedNode orientation="+" xlink:href="#199"/></gml:Edge>
    <gml:Edge gml:id="325"><gml:directedNode orientation="-" xlink:href="#203"/><gml:directedNode orientation="+" xlink:href="#324"/></gml:Edge>
    <gml:Edge gml:id="326"><gml:directedNode orientation="-" xlink:href="#254"/><gml:directedNode orientation="+" xlink:href="#324"/></gml:Edge>
    <gml:Edge gml:id="327"><gml:directedNode orientation="-" xlink:href="#248"/><gml:directedNode orientation="+" xlink:href="#256"/></gml:Edge>
    <gml:Edge gml:id="329"><gml:directedNode orientation="-" xlink:href="#297"/><gml:directedNode orientation="+" xlink:href="#328"/></gml:Edge>
    <gml:Edge gml:id="330"><gml:directedNode orientation="-" xlink:href="#286"/><gml:directedNode orientation="+" xlink:href="#328"/></gml:Edge>
    <gml:Edge gml:id="331"><gml:directedNode orientation="-" xlink:href="#295"/><gml:directedNode orientation="+" xlink:href="#306"/></gml:Edge>
    <gml:Edge gml:id="333"><gml:directedNode orientation="-" xlink:href="#252"/><gml:directedNode orientation="+" xlink:href="#332"/></gml:Edge>
    <gml:Edge gml:id="335"><gml:directedNode orientation="-" xlink:href="#332"/><gml:directedNode orientation="+" xlink:href="#334"/></gml:Edge>
    <gml:Edge gml:id="336"><gml:directedNode orientation="-" xlink:href="#185"/><gml:directedNode orientation="+" xlink:href="#334"/></gml:Edge>
    <gml:Edge gml:id="338"><gml:directedNode orientation="-" xlink:href="#216"/><gml:directedNode orientation="+" xlink:href="#337"/></gml:Edge>
    <gml:Edge gml:id="340"><gml:directedNode orientation="-" xlink:href="#337"/><gml:directedNode orientation="+" xlink:href="#339"/></gml:Edge>
    <gml:Edge gml:id="342"><gml:directedNode orientation="-" xlink:href="#339"/><gml:directedNode orientation="+" xlink:href="#341"/></gml:Edge>
    <gml:Edge gml:id="343"><gml:directedNode orientation="-" xlink:href="#304"/><gml:directedNode orientation="+" xlink:href="#341"/></gml:Edge>
    <gml:Edge gml:id="344"><gml:directedNode orientation="-" xlink:href="#161"/><gml:directedNode orientation="+" xlink:href="#221"/></gml:Edge>
    <gml:Edge gml:id="345"><gml:directedNode orientation="-" xlink:href="#145"/><gml:directedNode orientation="+" xlink:href="#259"/></gml:Edge>
    <gml:Edge gml:id="347"><gml:directedNode orientation="-" xlink:href="#151"/><gml:directedNode orientation="+" xlink:href="#346"/></gml:Edge>
    <gml:Edge gml:id="349"><gml:directedNode orientation="-" xlink:href="#346"/><gml:directedNode orientation="+" xlink:href="#348"/></gml:Edge>
    <gml:Edge gml:id="350"><gml:directedNode orientation="-" xlink:href="#175"/><gml:directedNode orientation="+" xlink:href="#348"/></gml:Edge>
    <gml:Edge gml:id="352"><gml:directedNode orientation="-" xlink:href="#177"/><gml:directedNode orientation="+" xlink:href="#351"/></gml:Edge>
    <gml:Edge gml:id="354"><gml:directedNode orientation="-" xlink:href="#351"/><gml:directedNode orientation="+" xlink:href="#353"/></gml:Edge>
    <gml:Edge gml:id="355"><gml:directedNode orientation="-" xlink:href="#241"/><gml:directedNode orientation="+" xlink:href="#353"/></gml:Edge>
    <gml:Edge gml:id="357"><gml:directedNode orientation="-" xlink:href="#262"/><gml:directedNode orientation="+" xlink:href="#356"/></gml:Edge>
    <gml:Edge gml:id="358"><gml:directedNode orientation="-" xlink:href="#266"/><gml:directedNode orientation="+" xlink:href="#356"/></gml:Edge>
  </rcr:edgelist>
  <rcr:buildinglist>
    <rcr:building gml:id="1">
      <gml:Face rcr:floors="6" rcr:buildingcode="1" rcr:importance="1">
        <gml:directedEdge orientation="+" xlink:href="#31"/>
        <gml:directedEdge orientation="+" xlink:href="#33"/>
        <gml:directedEdge orientation="+" xlink:href="#35" rcr:neighbour="9"/>
        <gml:directedEdge orientation="+" xlink:href="#37"/>
        <gml:directedEdge orientation="+" xlink:href="#39"/>
        <gml:directedEdge orientation="+" xlink:href="#41"/>
        <gml:directedEdge orientation="+" xlink:href="#43"/>
        <gml:directedEdge orientation="-" xlink:href="#44"/>
      </gml:Face>
    </rcr:building>
    <rcr:building gml:id="2">
      <gml:Face rcr:floors="7" rcr:buildingcode="2" rcr:importance="1">
        <gml:directedEdge orientation="+" xlink:href="#47"/>
        <gml:directedEdge orientation="+" xlink:href="#64"/>
        <gml:directedEdge orientation="+" xlink:href="#66" rcr:neighbour="10"/>
        <gml:directedEdge orientation="+" xlink:href="#68"/>
        <gml:directedEdge orientation="+" xlink:href="#70"/>
        <gml:directedEdge orientation="+" xlink:href="#72"/>
        <gml:directedEdge orientation="+" xlink:href="#74"/>
        <gml:directedEdge orientation="-" xlink:href="#75"/>
      </gml:Face>
    </rcr:building>
    <rcr:building gml:id="3">
      <gml:Face rcr:floors="8" rcr:buildingcode="2" rcr:importance="1">
        <gml:directedEdge orientation="+" xlink:href="#78"/>
        <gml:directedEdge orientation="+" xlink:href="#80"/>
        <gml:directedEdge orientation="+" xlink:href="#82" rcr:neighbour="13"/>
        <gml:directedEdge orientation="+" xlink:href="#84"/>
        <gml:directedEdge orientation="+" xlink:href="#86"/>
        <gml:directedEdge orientation="+" xlink:href="#88"/>
        <gml:directedEdge orientation="+" xlink:href="#90"/>
        <gml:directedEdge orientation="-" xlink:href="#91"/>
      </gml:Face>
    </rcr:building>
    <rcr:building gml:id="4">
      <gml:Face rcr:floors="9" rcr:buildingcode="2" rcr:importance="1">
        <gml:directedEdge orientation="+" xlink:href="#94"/>
        <gml:directedEdge orientation="+" xlink:href="#96"/>
        <gml:directedEdge orientation="+" xlink:href="#98" rcr:neighbour="14"/>
        <gml:directedEdge orientation="+" xlink:href="#100"/>
        <gml:directedEdge orientation="+" xlink:href="#102"/>
        <gml:directedEdge orientation="+" xlink:href="#104"/>
        <gml:directedEdge orientation="+" xlink:href="#106"/>
        <gml:directedEdge orientation="+" xlink:href="#108"/>
        <gml:directedEdge orientation="+" xlink:href="#110"/>
        <gml:directedEdge orientation="-" xlink:href="#111"/>
      </gml:Face>
    </rcr:building>
    <rcr:building gml:id="5">
      <gml:Face rcr:floors="2" rcr:buildingcode="1" rcr:importance="1">
        <gml:directedEdge orientation="+" xlink:href="#114"/>
        <gml:directedEdge orientation="+" xlink:href="#116"/>
        <gml:directedEdge orientation="+" xlink:href="#118"/>
        <gml:directedEdge orientation="+" xlink:href="#120"/>
        <gml:directedEdge orientation="+" xlink:href="#122" rcr:neighbour="17"/>
        <gml:directedEdge orientation="+" xlink:href="#124"/>
        <gml:directedEdge orientation="+" xlink:href="#126"/>
        <gml:directedEdge orientation="-" xlink:href="#127"/>
      </gml:Face>
    </rcr:building>
    <rcr:building gml:id="6">
      <gml:Face rcr:floors="1" rcr:buildingcode="0" rcr:importance="1">
        <gml:directedEdge orientation="+" xlink:href="#130"/>
        <gml:directedEdge orientation="+" xlink:href="#132"/>
        <gml:directedEdge orientation="+" xlink:href="#134"/>
        <gml:directedEdge orientation="+" xlink:href="#136"/>
        <gml:directedEdge orientation="+" xlink:href="#138" rcr:neighbour="18"/>
        <gml:directedEdge orientation="+" xlink:href="#140"/>
        <gml:directedEdge orientation="+" xlink:href="#142"/>
        <gml:directedEdge orientation="-" xlink:href="#143"/>
      </gml:Face>
    </rcr:building>
  </rcr:buildinglist>
  <rcr:roadlist>
    <rcr:road gml:id="7">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#146" rcr:neighbour="61"/>
        <gml:directedEdge orientation="+" xlink:href="#148"/>
        <gml:directedEdge orientation="+" xlink:href="#150" rcr:neighbour="51"/>
        <gml:directedEdge orientation="+" xlink:href="#152"/>
        <gml:directedEdge orientation="-" xlink:href="#153" rcr:neighbour="61"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="8">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#156" rcr:neighbour="60"/>
        <gml:directedEdge orientation="+" xlink:href="#158"/>
        <gml:directedEdge orientation="+" xlink:href="#160" rcr:neighbour="50"/>
        <gml:directedEdge orientation="+" xlink:href="#162"/>
        <gml:directedEdge orientation="-" xlink:href="#163" rcr:neighbour="60"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="9">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#166" rcr:neighbour="63"/>
        <gml:directedEdge orientation="-" xlink:href="#167"/>
        <gml:directedEdge orientation="-" xlink:href="#37"/>
        <gml:directedEdge orientation="-" xlink:href="#35" rcr:neighbour="1"/>
        <gml:directedEdge orientation="-" xlink:href="#33"/>
        <gml:directedEdge orientation="+" xlink:href="#168"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="10">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#171" rcr:neighbour="53"/>
        <gml:directedEdge orientation="-" xlink:href="#172"/>
        <gml:directedEdge orientation="-" xlink:href="#68"/>
        <gml:directedEdge orientation="-" xlink:href="#66" rcr:neighbour="2"/>
        <gml:directedEdge orientation="-" xlink:href="#64"/>
        <gml:directedEdge orientation="+" xlink:href="#173"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="11">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#176" rcr:neighbour="61"/>
        <gml:directedEdge orientation="+" xlink:href="#178"/>
        <gml:directedEdge orientation="+" xlink:href="#180" rcr:neighbour="62"/>
        <gml:directedEdge orientation="+" xlink:href="#182" rcr:neighbour="62"/>
        <gml:directedEdge orientation="-" xlink:href="#183"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="12">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#186" rcr:neighbour="58"/>
        <gml:directedEdge orientation="+" xlink:href="#188"/>
        <gml:directedEdge orientation="+" xlink:href="#190" rcr:neighbour="50"/>
        <gml:directedEdge orientation="+" xlink:href="#192" rcr:neighbour="50"/>
        <gml:directedEdge orientation="-" xlink:href="#193"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="13">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#195"/>
        <gml:directedEdge orientation="-" xlink:href="#84"/>
        <gml:directedEdge orientation="-" xlink:href="#82" rcr:neighbour="3"/>
        <gml:directedEdge orientation="-" xlink:href="#80"/>
        <gml:directedEdge orientation="+" xlink:href="#197"/>
        <gml:directedEdge orientation="-" xlink:href="#198" rcr:neighbour="49"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="14">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#200"/>
        <gml:directedEdge orientation="-" xlink:href="#100"/>
        <gml:directedEdge orientation="-" xlink:href="#98" rcr:neighbour="4"/>
        <gml:directedEdge orientation="-" xlink:href="#96"/>
        <gml:directedEdge orientation="+" xlink:href="#202"/>
        <gml:directedEdge orientation="+" xlink:href="#204" rcr:neighbour="55"/>
        <gml:directedEdge orientation="-" xlink:href="#205" rcr:neighbour="54"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="15">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#208" rcr:neighbour="52"/>
        <gml:directedEdge orientation="+" xlink:href="#210"/>
        <gml:directedEdge orientation="+" xlink:href="#212" rcr:neighbour="51"/>
        <gml:directedEdge orientation="+" xlink:href="#214"/>
        <gml:directedEdge orientation="-" xlink:href="#215" rcr:neighbour="52"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="16">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#218" rcr:neighbour="59"/>
        <gml:directedEdge orientation="+" xlink:href="#220"/>
        <gml:directedEdge orientation="+" xlink:href="#222" rcr:neighbour="60"/>
        <gml:directedEdge orientation="-" xlink:href="#223"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="17">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#225"/>
        <gml:directedEdge orientation="-" xlink:href="#124"/>
        <gml:directedEdge orientation="-" xlink:href="#122" rcr:neighbour="5"/>
        <gml:directedEdge orientation="-" xlink:href="#120"/>
        <gml:directedEdge orientation="+" xlink:href="#227"/>
        <gml:directedEdge orientation="+" xlink:href="#229" rcr:neighbour="56"/>
        <gml:directedEdge orientation="-" xlink:href="#230" rcr:neighbour="26"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="18">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#232"/>
        <gml:directedEdge orientation="-" xlink:href="#140"/>
        <gml:directedEdge orientation="-" xlink:href="#138" rcr:neighbour="6"/>
        <gml:directedEdge orientation="-" xlink:href="#136"/>
        <gml:directedEdge orientation="+" xlink:href="#234"/>
        <gml:directedEdge orientation="-" xlink:href="#235" rcr:neighbour="57"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="19">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#237" rcr:neighbour="49"/>
        <gml:directedEdge orientation="-" xlink:href="#238"/>
        <gml:directedEdge orientation="+" xlink:href="#240" rcr:neighbour="62"/>
        <gml:directedEdge orientation="+" xlink:href="#242" rcr:neighbour="62"/>
        <gml:directedEdge orientation="-" xlink:href="#243"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="20">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#245" rcr:neighbour="49"/>
        <gml:directedEdge orientation="+" xlink:href="#247" rcr:neighbour="49"/>
        <gml:directedEdge orientation="+" xlink:href="#249"/>
        <gml:directedEdge orientation="-" xlink:href="#250" rcr:neighbour="55"/>
        <gml:directedEdge orientation="-" xlink:href="#251"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="21">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#253" rcr:neighbour="58"/>
        <gml:directedEdge orientation="+" xlink:href="#255" rcr:neighbour="54"/>
        <gml:directedEdge orientation="+" xlink:href="#257" rcr:neighbour="55"/>
        <gml:directedEdge orientation="-" xlink:href="#258"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="22">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#260"/>
        <gml:directedEdge orientation="-" xlink:href="#261" rcr:neighbour="61"/>
        <gml:directedEdge orientation="+" xlink:href="#263"/>
        <gml:directedEdge orientation="-" xlink:href="#264" rcr:neighbour="63"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="23">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#267" rcr:neighbour="63"/>
        <gml:directedEdge orientation="+" xlink:href="#269"/>
        <gml:directedEdge orientation="-" xlink:href="#270" rcr:neighbour="53"/>
        <gml:directedEdge orientation="-" xlink:href="#271"/>
        <gml:directedEdge orientation="+" xlink:href="#272" rcr:neighbour="63"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="24">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#273"/>
        <gml:directedEdge orientation="+" xlink:href="#275" rcr:neighbour="53"/>
        <gml:directedEdge orientation="+" xlink:href="#277" rcr:neighbour="53"/>
        <gml:directedEdge orientation="+" xlink:href="#279"/>
        <gml:directedEdge orientation="-" xlink:href="#280" rcr:neighbour="50"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="25">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#281"/>
        <gml:directedEdge orientation="-" xlink:href="#282" rcr:neighbour="51"/>
        <gml:directedEdge orientation="+" xlink:href="#283"/>
        <gml:directedEdge orientation="+" xlink:href="#284" rcr:neighbour="60"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="26">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#287" rcr:neighbour="56"/>
        <gml:directedEdge orientation="+" xlink:href="#289"/>
        <gml:directedEdge orientation="+" xlink:href="#291" rcr:neighbour="52"/>
        <gml:directedEdge orientation="-" xlink:href="#292" rcr:neighbour="52"/>
        <gml:directedEdge orientation="+" xlink:href="#293"/>
        <gml:directedEdge orientation="+" xlink:href="#230" rcr:neighbour="17"/>
        <gml:directedEdge orientation="+" xlink:href="#294" rcr:neighbour="56"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="27">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#296" rcr:neighbour="57"/>
        <gml:directedEdge orientation="+" xlink:href="#298"/>
        <gml:directedEdge orientation="+" xlink:href="#300" rcr:neighbour="56"/>
        <gml:directedEdge orientation="-" xlink:href="#301" rcr:neighbour="56"/>
        <gml:directedEdge orientation="+" xlink:href="#302"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="28">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#303"/>
        <gml:directedEdge orientation="+" xlink:href="#305" rcr:neighbour="59"/>
        <gml:directedEdge orientation="+" xlink:href="#307"/>
        <gml:directedEdge orientation="-" xlink:href="#308" rcr:neighbour="57"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="49">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#198" rcr:neighbour="13"/>
        <gml:directedEdge orientation="+" xlink:href="#237" rcr:neighbour="19"/>
        <gml:directedEdge orientation="+" xlink:href="#309"/>
        <gml:directedEdge orientation="-" xlink:href="#247" rcr:neighbour="20"/>
        <gml:directedEdge orientation="-" xlink:href="#245" rcr:neighbour="20"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="50">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#280" rcr:neighbour="24"/>
        <gml:directedEdge orientation="-" xlink:href="#310"/>
        <gml:directedEdge orientation="-" xlink:href="#192" rcr:neighbour="12"/>
        <gml:directedEdge orientation="-" xlink:href="#190" rcr:neighbour="12"/>
        <gml:directedEdge orientation="-" xlink:href="#311"/>
        <gml:directedEdge orientation="-" xlink:href="#160" rcr:neighbour="8"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="51">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#282" rcr:neighbour="25"/>
        <gml:directedEdge orientation="-" xlink:href="#212" rcr:neighbour="15"/>
        <gml:directedEdge orientation="+" xlink:href="#313"/>
        <gml:directedEdge orientation="-" xlink:href="#314"/>
        <gml:directedEdge orientation="-" xlink:href="#150" rcr:neighbour="7"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="52">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#292" rcr:neighbour="26"/>
        <gml:directedEdge orientation="-" xlink:href="#291" rcr:neighbour="26"/>
        <gml:directedEdge orientation="+" xlink:href="#316"/>
        <gml:directedEdge orientation="+" xlink:href="#318"/>
        <gml:directedEdge orientation="-" xlink:href="#319"/>
        <gml:directedEdge orientation="-" xlink:href="#208" rcr:neighbour="15"/>
        <gml:directedEdge orientation="+" xlink:href="#215" rcr:neighbour="15"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="53">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#270" rcr:neighbour="23"/>
        <gml:directedEdge orientation="+" xlink:href="#321"/>
        <gml:directedEdge orientation="-" xlink:href="#322"/>
        <gml:directedEdge orientation="-" xlink:href="#277" rcr:neighbour="24"/>
        <gml:directedEdge orientation="-" xlink:href="#275" rcr:neighbour="24"/>
        <gml:directedEdge orientation="-" xlink:href="#171" rcr:neighbour="10"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="54">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#323"/>
        <gml:directedEdge orientation="+" xlink:href="#205" rcr:neighbour="14"/>
        <gml:directedEdge orientation="+" xlink:href="#325" rcr:neighbour="55"/>
        <gml:directedEdge orientation="-" xlink:href="#326" rcr:neighbour="55"/>
        <gml:directedEdge orientation="-" xlink:href="#255" rcr:neighbour="21"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="55">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#326" rcr:neighbour="54"/>
        <gml:directedEdge orientation="-" xlink:href="#325" rcr:neighbour="54"/>
        <gml:directedEdge orientation="-" xlink:href="#204" rcr:neighbour="14"/>
        <gml:directedEdge orientation="+" xlink:href="#250" rcr:neighbour="20"/>
        <gml:directedEdge orientation="+" xlink:href="#327"/>
        <gml:directedEdge orientation="-" xlink:href="#257" rcr:neighbour="21"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="56">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#301" rcr:neighbour="27"/>
        <gml:directedEdge orientation="-" xlink:href="#300" rcr:neighbour="27"/>
        <gml:directedEdge orientation="+" xlink:href="#329"/>
        <gml:directedEdge orientation="-" xlink:href="#330"/>
        <gml:directedEdge orientation="-" xlink:href="#287" rcr:neighbour="26"/>
        <gml:directedEdge orientation="-" xlink:href="#294" rcr:neighbour="26"/>
        <gml:directedEdge orientation="-" xlink:href="#229" rcr:neighbour="17"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="57">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#235" rcr:neighbour="18"/>
        <gml:directedEdge orientation="+" xlink:href="#308" rcr:neighbour="28"/>
        <gml:directedEdge orientation="-" xlink:href="#331"/>
        <gml:directedEdge orientation="-" xlink:href="#296" rcr:neighbour="27"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="58">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#253" rcr:neighbour="21"/>
        <gml:directedEdge orientation="+" xlink:href="#333"/>
        <gml:directedEdge orientation="+" xlink:href="#335"/>
        <gml:directedEdge orientation="-" xlink:href="#336"/>
        <gml:directedEdge orientation="-" xlink:href="#186" rcr:neighbour="12"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="59">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#218" rcr:neighbour="16"/>
        <gml:directedEdge orientation="+" xlink:href="#338"/>
        <gml:directedEdge orientation="+" xlink:href="#340"/>
        <gml:directedEdge orientation="+" xlink:href="#342"/>
        <gml:directedEdge orientation="-" xlink:href="#343"/>
        <gml:directedEdge orientation="-" xlink:href="#305" rcr:neighbour="28"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="60">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#163" rcr:neighbour="8"/>
        <gml:directedEdge orientation="+" xlink:href="#344"/>
        <gml:directedEdge orientation="-" xlink:href="#222" rcr:neighbour="16"/>
        <gml:directedEdge orientation="-" xlink:href="#284" rcr:neighbour="25"/>
        <gml:directedEdge orientation="-" xlink:href="#156" rcr:neighbour="8"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="61">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#261" rcr:neighbour="22"/>
        <gml:directedEdge orientation="-" xlink:href="#345"/>
        <gml:directedEdge orientation="-" xlink:href="#146" rcr:neighbour="7"/>
        <gml:directedEdge orientation="+" xlink:href="#153" rcr:neighbour="7"/>
        <gml:directedEdge orientation="+" xlink:href="#347"/>
        <gml:directedEdge orientation="+" xlink:href="#349"/>
        <gml:directedEdge orientation="-" xlink:href="#350"/>
        <gml:directedEdge orientation="-" xlink:href="#176" rcr:neighbour="11"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="62">
      <gml:Face>
        <gml:directedEdge orientation="-" xlink:href="#182" rcr:neighbour="11"/>
        <gml:directedEdge orientation="-" xlink:href="#180" rcr:neighbour="11"/>
        <gml:directedEdge orientation="+" xlink:href="#352"/>
        <gml:directedEdge orientation="+" xlink:href="#354"/>
        <gml:directedEdge orientation="-" xlink:href="#355"/>
        <gml:directedEdge orientation="-" xlink:href="#242" rcr:neighbour="19"/>
        <gml:directedEdge orientation="-" xlink:href="#240" rcr:neighbour="19"/>
      </gml:Face>
    </rcr:road>
    <rcr:road gml:id="63">
      <gml:Face>
        <gml:directedEdge orientation="+" xlink:href="#264" rcr:neighbour="22"/>
        <gml:directedEdge orientation="+" xlink:href="#357"/>
        <gml:directedEdge orientation="-" xlink:href="#358"/>
        <gml:directedEdge orientation="-" xlink:href="#267" rcr:neighbour="23"/>
        <gml:directedEdge orientation="-" xlink:href="#272" rcr:neighbour="23"/>
        <gml:directedEdge orientation="-" xlink:href="#166" rcr:neighbour="9"/>
      </gml:Face>
    </rcr:road>
  </rcr:roadlist>
</rcr:map>
