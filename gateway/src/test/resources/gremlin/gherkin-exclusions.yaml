# The scenarios of TinkerPop's suite that fail, under the reason why.

"call() is refused":
  - g_call
  - g_callXlistX
  - g_callXlistX_withXstring_stringX
  - g_callXlistX_withXstring_traversalX
  - g_callXlist_mapX
  - g_callXlist_traversalX
  - g_callXlist_map_traversalX
  - g_callXsearch_mapX
  - g_callXsearch_traversalX
  - g_callXsearchX_withXstring_stringX
  - g_callXsearchX_withXstring_traversalX
  - g_callXsearch_mapX_withXstring_VertexX
  - g_callXsearch_mapX_withXstring_EdgeX
  - g_callXsearch_mapX_withXstring_VertexPropertyX
  - g_V_callXdcX
  - g_V_whereXcallXdcXX
  - g_V_callXdcX_withXdirection_OUTX
  - g_V_callXdc_mapX_withXdirection_OUTX
  - g_V_callXdc_traversalX
  - g_V_callXdc_map_traversalX

"io() is refused":
  - g_io_readXkryoX
  - g_io_read_withXreader_gryoX
  - g_io_readXgraphsonX
  - g_io_read_withXreader_graphsonX
  - g_io_readXgraphmlX
  - g_io_read_withXreader_graphmlX

"There is no graph computer":
  - g_withoutStrategiesXVertexProgramRestrictionStrategyX_V
  - g_withStrategiesXVertexProgramStrategyX_V
  - g_V_connectedComponent_hasXcomponentX
  - g_V_dedup_connectedComponent_hasXcomponentX
  - g_V_hasLabelXsoftwareX_connectedComponent_project_byXnameX_byXcomponentX
  - g_V_connectedComponent_withXEDGES_bothEXknowsXX_withXPROPERTY_NAME_clusterX_project_byXnameX_byXclusterX
  - g_V_pageRank_hasXpageRankX
  - g_V_outXcreatedX_pageRank_withXedges_bothEX_withXpropertyName_projectRankX_withXtimes_0X_valueMapXname_projectRankX
  - g_V_pageRank_order_byXpageRank_descX_byXnameX_name
  - g_V_pageRank_order_byXpageRank_descX_name_limitX2X
  - g_V_pageRank_withXedges_outEXknowsXX_withXpropertyName_friendRankX_project_byXnameX_byXvaluesXfriendRankX_mathX
  - g_V_hasLabelXpersonX_pageRank_withXpropertyName_kpageRankX_project_byXnameX_byXvaluesXpageRankX_mathX
  - g_V_pageRank_withXpropertyName_pageRankX_asXaX_outXknowsX_pageRank_asXbX_selectXa_bX_by_byXmathX
  - g_V_hasLabelXsoftwareX_hasXname_rippleX_pageRankX1X_withXedges_inEXcreatedX_withXtimes_1X_withXpropertyName_priorsX_inXcreatedX_unionXboth__identityX_valueMapXname_priorsX
  - g_V_outXcreatedX_groupXmX_byXlabelX_pageRankX1X_withXpropertyName_pageRankX_withXedges_inEX_withXtimes_1X_inXcreatedX_groupXmX_byXpageRankX_capXmX
  - g_V_peerPressure_hasXclusterX
  - g_V_peerPressure_withXpropertyName_clusterX_withXedges_outEXknowsXX_pageRankX1X_byXrankX_withXedges_outEXknowsX_withXtimes_2X_group_byXclusterX_byXrank_sumX_limitX100X
  - g_V_hasXname_rippleX_inXcreatedX_peerPressure_withXedges_outEX_withyXpropertyName_clusterX_repeatXunionXidentity__bothX_timesX2X_dedup_valueMapXname_clusterX
  - g_V_shortestPath
  - g_V_both_dedup_shortestPath
  - g_V_shortestPath_edgesIncluded
  - g_V_shortestPath_directionXINX
  - g_V_shortestPath_edgesXoutEX
  - g_V_shortestPath_edgesIncluded_edgesXoutEX
  - g_V_hasXname_markoX_shortestPath
  - g_V_shortestPath_targetXhasXname_markoXX
  - g_V_shortestPath_targetXvaluesXnameX_isXmarkoXX
  - g_V_hasXname_markoX_shortestPath_targetXhasLabelXsoftwareXX
  - g_V_hasXname_markoX_shortestPath_targetXhasXname_joshXX_distanceXweightX
  - g_V_hasXname_danielX_shortestPath_targetXhasXname_stephenXX_edgesXbothEXusesXX
  - g_V_hasXsong_name_MIGHT_AS_WELLX_shortestPath_targetXhasXsong_name_MAYBE_YOU_KNOW_HOW_I_FEELXX_edgesXoutEXfollowedByXX_distanceXweightX
  - g_V_hasXname_markoX_shortestPath_maxDistanceX1X
  - g_V_hasXname_vadasX_shortestPath_distanceXweightX_maxDistanceX1_3X

"A property cannot be null; setting one to null removes it":
  - g_addEXknowsXpropertyXweight_nullXfromXV_hasXname_markoXX_toXV_hasXname_vadasXX
  - g_addEXknowsvarXpropertyXweight_nullXfromXV_hasXname_markoXX_toXV_hasXname_vadasXX
  - g_addVXpersonX_propertyXname_joshX_propertyXage_nullX
  - g_addVXpersonX_propertyXname_markoX_propertyXfriendWeight_null_acl_nullX
  - g_mergeEXlabel_knows_out_marko_in_vadasX_optionXonMatch_weight_nullX_allowed

"property('id', x) sets the element's id, as in Cosmos DB":
  - g_withoutStrategiesXReservedKeysVerificationStrategyX_addVXpersonX_propertyXid_123X_propertyXname_markoX

"Ids are text":
  - g_V_properties_order_id

"The scenario shuffles with a fixed seed, and expects the order of TinkerGraph's edges":
  - g_V_playlist_paths
